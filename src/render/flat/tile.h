// What the compositor asks of a kernel, of which there is one for each instruction set.
#pragma once

#include "render/flat/compositor.h"

enum {
    FLAT_TILE_SIDE = 32
};

typedef struct tile_job {
    const flat_surface *target;
    pixel_area tile; // It starts at a multiple of the side, and ends within the target.
    const stamp *stamps;
    const pixel_area *bounds;
    const uint32_t *chosen; // The stamps that touch it, back to front.
    size_t count;
} tile_job;

typedef void tile_compositor(const tile_job *job);
tile_compositor composite_tile_baseline, composite_tile_avx2, composite_tile_avx512;
