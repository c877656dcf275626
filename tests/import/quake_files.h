// Small Quake files made on the spot.
#pragma once

#include "import/models.h"

typedef ARRAY(uint8_t) quake_file;

void quake_put(quake_file *file, const void *bytes, size_t size);
#define QUAKE_PUT(file, type, ...)                                                                 \
    quake_put(file, (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}))

// A row of square floors at height 0, from the origin along +X. The last is brush model 1. Each has
// a lightmap of its own, all of level 100, and a texture of index 7 with one fullbright texel.
typedef struct quake_map {
    uint32_t version; // 29, 30, or 2 for BSP2.
    uint32_t floor_count;
    uint32_t side; // In units.
    const char *texture;
    bool without_texels;
    const char *entities; // After the world's fields, with ' for ".
} quake_map;

quake_file quake_map_file(const quake_map *map);

// Two triangles that share an edge on the seam, with a group of two skins, the frames "walk1" and
// "walk2", and a group of two poses. Pose n is lifted by n units.
quake_file quake_model_file(void);

// A frame of 2 by 2 texels, then a group of one picture of 4 by 1.
quake_file quake_sprite_file(void);

// Colour n is n, 0, 255 - n.
void quake_write_palette(const imported *result, const char *name);
