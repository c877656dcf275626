// The compositor for AVX2, which CMakeLists.txt turns on for this file alone.
#include "render/flat/tile.h"

#ifdef __x86_64__

#include "render/flat/kernel/composite.h"

void composite_tile_avx2(const tile_job *job) {
    composite_tile(job);
}

#endif
