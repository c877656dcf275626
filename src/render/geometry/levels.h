// Ever coarser copies of a surface, over its own vertices.
#pragma once

#include <stdatomic.h>

#include "portable/geometry.h"
#include "render/geometry/surface.h"

enum {
    // A part with no more triangles than this has nothing to gain from levels.
    LEVELS_FEWEST_TRIANGLES = 16,
    FIRST_COARSE_LEVEL = 2,
};

typedef struct coarse_level {
    uint32_t *indices; // Into the surface's vertices.
    size_t index_count;
    float error; // As Level.error.
} coarse_level;

typedef struct coarse_levels {
    uint32_t count;
    coarse_level at[SHAPE_LEVELS - FIRST_COARSE_LEVEL];
} coarse_levels;

// Fills a zeroed list. Open edges stay as they are, so that no crack opens towards a neighbouring
// part or mesh. False if memory ran out or `stop` came true; free it either way.
bool coarse_levels_make(coarse_levels *levels, const dio_mesh_data *mesh, const surface *source,
                        const atomic_bool *stop);
void coarse_levels_free(coarse_levels *levels);
