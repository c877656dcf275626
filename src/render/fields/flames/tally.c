#include "render/fields/flames/tally.h"

#include <stdatomic.h>

static const uint64_t COLOR_MASK = (1U << TALLY_BITS) - 1;

static void empty_into(_Atomic uint64_t cell[2], uint64_t tally) {
    if (cell[1] >> 32 <= FULL_CELL) {
        cell[0] += (tally & COLOR_MASK) | (tally >> TALLY_BITS & COLOR_MASK) << 32;
        cell[1] += (tally >> 2 * TALLY_BITS & COLOR_MASK) | (tally >> 3 * TALLY_BITS) << 32;
    }
}

static void tally_share(void *context, size_t share, uint32_t worker) {
    (void)worker;
    const tally_job job = *(const tally_job *)context;
    uint64_t *tallies = job.tallies + share * job.cell_count;
    size_t end = job.point_count * (share + 1) / job.worker_count;
    for (size_t i = job.point_count * share / job.worker_count; i < end; i++) {
        FlamePoint point = job.points[i];
        uint64_t tally = tallies[point.cell] + job.palette[point.shade];
        if (tally >> 63) {
            empty_into((_Atomic uint64_t *)job.cells + 2 * (size_t)point.cell, tally);
            tally = 0;
        }
        tallies[point.cell] = tally;
    }
}

void tally_points(const tally_job *job, pool *workers) {
    pool_for(workers, job->worker_count, tally_share, (void *)job);
}
