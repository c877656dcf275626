// The layout of the environment's maps and tables; see portable/environment.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct texel_pair {
    uint32_t left;
    uint32_t right;
} texel_pair;

static inline size_t paired_grid_length(uint32_t side) {
    return (size_t)side * (side + 1);
}

// Both coordinates run from 0 to `side` inclusive.
static inline void paired_grid_store(texel_pair *grid, uint32_t side, uint32_t x, uint32_t y,
                                     uint32_t texel) {
    texel_pair *row = grid + (size_t)y * side;
    if (x < side) {
        row[x].left = texel;
    }
    if (x > 0) {
        row[x - 1].right = texel;
    }
}
