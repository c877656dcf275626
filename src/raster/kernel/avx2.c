// The tile kernel for AVX2, which CMakeLists.txt turns on for this file alone.
#include "raster/tile.h"

#ifdef __x86_64__

#include "raster/kernel/draw_tile.h"

void draw_tile_avx2(tile *target, const bin_entry *entries, size_t count) {
    draw_tile(target, entries, count);
}

#endif
