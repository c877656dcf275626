// The materials of walls, floors, ceilings and the sky, each made when it is first needed.
#pragma once

#include "import/doom/lighting.h"

// Flags for what a picture is put on.
enum {
    SURFACE_FLAT = 1, // The name is a flat's, not a wall texture's.
    SURFACE_MASKED = 2,
    SURFACE_SCROLLING = 4,
    SURFACE_DARKER = 8, // Walls that run east to west, by one light level.
    SURFACE_BRIGHTER = 16,
    SURFACE_FLAG_SETS = 32, // How many ways there are to combine them.
};

typedef struct doom_surface {
    dio_material material;
    float width, height; // In texels.
} doom_surface;

typedef struct loaded_picture {
    dio_texture texture;
    uint32_t width, height;
} loaded_picture;

// A zeroed one, with its first three fields set, is empty.
typedef struct surface_cache {
    const picture_book *book;
    const doom_lighting *lighting;
    wad_name sky_texture;
    dio_material sky;
    ARRAY(loaded_picture) pictures;
    ARRAY(doom_surface) surfaces;
    id_map picture_by_name[2]; // Textures, then flats.
    id_map surface_by_name[SURFACE_FLAG_SETS];
} surface_cache;

#define SKY_FLAT "F_SKY1"

static inline bool is_sky(const char *flat) {
    return wad_name_of(flat) == wad_name_of(SKY_FLAT);
}

// The name of the sky that the game gives a map.
wad_name sky_of_map(const char *map_name);

// A picture that the WAD lacks is named in a warning, and gets a stand-in.
bool surface_find(importer *job, surface_cache *cache, const char *name, uint32_t flags,
                  doom_surface *surface);

void surface_cache_free(surface_cache *cache);
