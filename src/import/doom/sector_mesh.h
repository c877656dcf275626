// All that is seen from inside one sector: its floor, its ceiling, and the sides of lines that face
// it.
#pragma once

#include "import/doom/level.h"

// Adds or replaces the sector's mesh, unless it has nothing to show, and sets its triangle count.
bool sector_mesh_write(importer *job, doom_level *level, uint32_t sector);
