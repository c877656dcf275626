// Packs a map's lightmaps into pages. The faces of a page all have as many styles as it has layers.
#pragma once

#include "import/quake/bsp.h"

typedef struct lightmap_page {
    dio_texture texture;
    uint32_t layers;
    uint32_t width;
    uint32_t height; // Of one layer.
} lightmap_page;

typedef struct lightmap_place {
    uint32_t page; // An index plus 1, or 0 for a face without a lightmap.
    uint32_t x;
    uint32_t y;
} lightmap_place;

typedef struct lightmaps {
    lightmap_page *pages;
    lightmap_place *places; // For each face.
} lightmaps;

bool lightmaps_build(quake_session *session, const bsp_map *map, lightmaps *built);

// The second coordinates of a place on a face.
void lightmaps_locate(const lightmaps *built, const bsp_map *map, uint32_t face, vec3 place,
                      float uv[2]);
