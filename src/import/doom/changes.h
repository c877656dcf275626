// The map that a game is handed, and the level behind it.
#pragma once

#include "import/doom/level.h"

// Takes over a written level, and gives a copy of its map for a game to change.
// On failure it is NULL, and the level is still the caller's.
dio_doom_map *doom_map_hand_over(importer *job, doom_level *level);
