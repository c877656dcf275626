// The tile kernel for what every processor of the architecture has: SSE2 or NEON.
#include "raster/kernel/draw_tile.h"

void draw_tile_baseline(tile *target, const bin_entry *entries, size_t count) {
    draw_tile(target, entries, count);
}
