// The billboards of things, each made when it is first needed.
#pragma once

#include "import/doom/lighting.h"

typedef struct doom_sprite {
    dio_mesh mesh;     // Zero if the WAD has no such pictures.
    bool has_views;    // It has a part for each of eight directions.
    float bottom, top; // How far it reaches above its origin, in map units.
} doom_sprite;

// A zeroed one, with its first two fields set, is empty.
typedef struct sprite_cache {
    const wad *archive;
    const doom_lighting *lighting;
    id_map lump_by_view; // Twice the lump's number, plus one if it is mirrored.
    ARRAY(doom_sprite) sprites;
    id_map sprite_by_look;
} sprite_cache;

bool sprite_cache_open(sprite_cache *cache, dio_error *error);
void sprite_cache_free(sprite_cache *cache);

// A sprite that the WAD lacks is named in a warning.
bool sprite_find(importer *job, sprite_cache *cache, const dio_doom_thing *thing,
                 doom_sprite *sprite);
