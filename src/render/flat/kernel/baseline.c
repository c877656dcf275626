// The compositor for what every processor of the architecture has: SSE2 or NEON.
#include "render/flat/kernel/composite.h"

void composite_tile_baseline(const tile_job *job) {
    composite_tile(job);
}
