// A map's lumps, read and checked. BSP2 is BSP29 with wider indices; BSP30 has coloured light, and
// a palette for each texture. Places are in the game's units, with +Z up.
#pragma once

#include "base/vector.h"
#include "import/quake/wad.h"

enum {
    FACE_STYLES = 4,
    LARGEST_LIGHTMAP_SIDE = 1024
};

typedef enum bsp_kind {
    BSP_29,
    BSP_2,
    BSP_30,
} bsp_kind;

// Gives one coordinate of a place.
typedef struct bsp_projection {
    float axis[3];
    float offset;
} bsp_projection;

typedef struct bsp_texture {
    char name[TEXTURE_NAME_BYTES + 1]; // In lower case.
    indexed_picture picture;           // It always has a size.
} bsp_texture;

typedef struct bsp_face {
    const vec3 *corners; // Clockwise from the front.
    uint32_t corner_count;
    uint32_t texture;
    bsp_projection texels[2];
    bsp_projection luxels[2]; // 0 at the centre of the first.
    uint32_t light_size[2];
    uint32_t light_offset; // In luxels.
    uint32_t style_count;  // It has a lightmap for each.
    uint8_t styles[FACE_STYLES];
    bool is_special; // It takes no light.
} bsp_face;

typedef struct bsp_model {
    float low[3];
    float high[3];
    uint32_t first_face;
    uint32_t face_count;
} bsp_model;

typedef struct bsp_map {
    bsp_kind kind;
    reader entities;
    bsp_texture *textures;
    uint32_t texture_count;
    bsp_face *faces;
    uint32_t face_count;
    bsp_model *models; // The world, then the brush models.
    uint32_t model_count;
    const uint8_t *light;
    size_t luxel_count;   // 0 for a map that was never lit.
    uint32_t luxel_bytes; // 1 for grey, or 3.
} bsp_map;

bool bsp_recognise(reader file);

// `colored_light` is the map's .lit file, or NULL. The map borrows from both.
bool bsp_read(quake_session *session, reader file, const reader *colored_light, bsp_map *map);

static inline double bsp_project(const bsp_projection *projection, vec3 place) {
    const float *axis = projection->axis;
    return (double)place.x * axis[0] + (double)place.y * axis[1] + (double)place.z * axis[2] +
           projection->offset;
}

// One channel of a luxel of one of a face's lightmaps.
static inline uint8_t bsp_luxel(const bsp_map *map, const bsp_face *face, size_t layer, size_t x,
                                size_t y, int channel) {
    size_t luxel = face->light_offset + (layer * face->light_size[1] + y) * face->light_size[0] + x;
    return map->luxel_bytes == 1 ? map->light[luxel] : map->light[3 * luxel + channel];
}
