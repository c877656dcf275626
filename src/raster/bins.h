// Culls items, picks their detail, and sorts what is left into the tiles that it may touch. An item
// that is small on screen goes in whole, so that a tile can find it hidden with one test; a large
// one goes in cluster by cluster.
#pragma once

#include "base/array.h"
#include "raster/pass.h"

// A run of one item's clusters.
typedef struct bin_entry {
    footprint place;
    uint32_t item;
    uint32_t first_cluster;
    uint16_t cluster_count;
    uint16_t order; // Rises with distance. See-through entries have BIN_SEE_THROUGH as well.
} bin_entry;

enum {
    BIN_SEE_THROUGH = 0x8000
};

typedef struct bins bins;

bins *bins_new(pool *workers);
void bins_free(bins *state);

// False if memory ran out.
bool bins_fill(bins *state, const raster_pass *pass);

// A tile's entries by `order`, valid until that worker's next call. False if memory ran out.
bool bins_collect(bins *state, size_t tile_index, uint32_t worker, const bin_entry **entries,
                  size_t *count);
