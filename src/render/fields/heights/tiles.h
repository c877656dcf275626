// A height field as a quadtree of square grids, each as fine as the view needs.
#pragma once

#include "render/fields/heights/relief.h"
#include "render/fields/pieces.h"

enum {
    TILE_CELLS = 32 // Along a side.
};

typedef struct tile {
    uint32_t face;
    uint32_t level;
    uint32_t x;
    uint32_t y;
    stroke_list strokes;
    dvec3 centre; // On the surface.
    bool is_split;
} tile;

// The point of the base at a place in the tile, from 0 to 1.
static inline dvec3 tile_base(const relief *land, const tile *patch, double u, double v) {
    double size = ldexp(1, -(int)patch->level);
    return relief_base(land, patch->face, (patch->x + u) * size, (patch->y + v) * size);
}

static inline double tile_cell(const relief *land, const tile *patch) {
    return ldexp(relief_side(land) / TILE_CELLS, -(int)patch->level);
}

// A blob, with positions relative to the tile's centre. NULL if memory ran out.
const dio_mesh_data *tile_mesh(const relief *land, const tile *patch);

// Leaves the set with the tiles for that sight. They depend on no earlier one.
bool tiles_update(piece_set *set, piece_works *works, const relief *land, const field_sight *sight,
                  dio_error *error);
