// A map's sky: the box that its world names, or else the two layers of clouds in its sky texture.
#pragma once

#include "import/quake/bsp.h"

// A zeroed one, with its name set, is ready.
typedef struct sky_box {
    const char *name; // Empty for none, and once it has been sought.
    dio_texture texture;
} sky_box;

// Zero on failure.
dio_material sky_add_material(quake_session *session, sky_box *box, const bsp_texture *texture,
                              bsp_kind kind);
