// A map's sky: the box that its world names, or else the two layers of clouds in its sky texture.
#pragma once

#include "import/quake/bsp.h"
#include "import/quake/entities.h"

// Zero on failure.
dio_material sky_add_material(quake_session *session, const dio_entity *world,
                              const bsp_texture *texture, bsp_kind kind);
