// What the importers of palette games share: axes, textures, materials and the look of a level.
#pragma once

#include "base/error.h"
#include "import/importer.h"

// A player of 56 units is 1.75 m tall.
#define GAME_METRES_PER_UNIT (1.0F / 32)

enum {
    PALETTE_COLORS = 256,
    PALETTE_BYTES = 3 * PALETTE_COLORS, // Red, green and blue for each.
};

// The alpha of a texel whose RGBA bytes are read as one word.
#define TEXEL_OPAQUE UINT32_C(0xFF000000)

// From a game's units, with +Z up, to metres with +Y up: x, z, -y.
static inline void game_to_metres(const float units[3], float metres[3]) {
    float north = units[1];
    metres[0] = units[0] * GAME_METRES_PER_UNIT;
    metres[1] = units[2] * GAME_METRES_PER_UNIT;
    metres[2] = -north * GAME_METRES_PER_UNIT;
}

// A turn to the left from +X about the vertical, in degrees, as a quaternion.
void game_yaw(float degrees, float rotation[4]);

// Whether each side of a picture is from 1 to `most`, with an error if not.
static inline bool game_check_sides(uint32_t width, uint32_t height, uint32_t most,
                                    dio_error *error) {
    return (width >= 1 && width <= most && height >= 1 && height <= most) ||
           FAIL(error, DIO_BAD_FILE, "it is %u by %u texels, and each side must be from 1 to %u",
                width, height, most);
}

// Adds RGBA bytes as a texture. Zero on failure.
dio_texture game_add_texture(importer *job, uint32_t width, uint32_t height, const void *texels,
                             const char *name);

// A chequered texture in the place of one that is missing. Zero on failure.
dio_texture game_add_stand_in(importer *job);

// A rectangle that faces +Z and shows a whole texture, from its bottom left to its top right
// corner. Zero on failure.
dio_mesh game_add_quad(importer *job, const float low[2], const float high[2]);

// Zero on failure.
dio_material game_add_material(importer *job, const dio_material_data *material);

// A baked material with square texels, and every other field at its default.
dio_material_data game_material(dio_texture texture);

// Gives the model the look of a level, which needs no light and shows its sky behind it, and a
// camera named "start" whose eye is in metres and whose yaw is as for game_yaw. NULL on failure.
dio_camera *game_stage_level(importer *job, const float eye[3], float yaw, float vertical_fov);

// Gives the model the look of a thing that carries its own light.
void game_stage_thing(importer *job);
