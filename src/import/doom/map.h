// The lumps of one map, checked. The BSP lumps are never read, so a map needs none.
#pragma once

#include "diorama/doom.h"
#include "import/doom/wad.h"

enum {
    LINE_UPPER_UNPEGGED = 8,
    LINE_LOWER_UNPEGGED = 16,
};

// Sides are numbered 2 * line + side, so the one behind side s is s ^ 1.
static inline const dio_doom_side *map_side(const dio_doom_map *map, uint32_t side) {
    return &map->lines[side / 2].sides[side % 2];
}

// Whether the lump is the marker that a map's lumps follow.
bool map_starts_at(const wad *archive, size_t lump);

bool doom_map_read(importer *job, arena *memory, const wad *archive, size_t marker,
                   dio_doom_map *map);
