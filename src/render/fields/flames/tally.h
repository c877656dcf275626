// Counts a flame's points on the host. On a CPU an atomic add costs more than the step that made
// the point, so each worker has tallies of its own, and empties one into its cell only when it is
// full.
#pragma once

#include "base/pool.h"
#include "portable/flame.h"

typedef struct tally_job {
    const FlamePoint *points;
    size_t point_count;
    const uint64_t *palette;
    uint64_t *cells;   // Two numbers each.
    uint64_t *tallies; // For each worker in turn.
    size_t cell_count; // With the one past the picture.
    uint32_t worker_count;
} tally_job;

void tally_points(const tally_job *job, pool *workers);
