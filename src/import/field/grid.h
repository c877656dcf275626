// Density stamps, sampled at the centres of a grid's cells.
#pragma once

#include "import/field/stamps.h"

typedef struct density_grid {
    dvec3 corner; // The lowest.
    double step;  // A cell's side.
    uint32_t counts[3];
    float *values; // x runs fastest, then y. For free().
} density_grid;

// The grid fits the stamps, of which there must be some, with `cells` along its longest side.
bool grid_paint(density_grid *grid, const field_stamps *stamps, uint32_t cells, dio_error *error);
