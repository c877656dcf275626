// Each pixel's list of see-through fragments. A tile builds its own; they are then laid out pixel
// after pixel, which depends on neither the tiles nor the order of drawing.
#pragma once

#include "raster/tile.h"

// Starts the tile's lists. Its planes no longer hold the opaque picture after this.
void lists_begin(tile *target);

// Adds a fragment of the tile's current item to the pixel at `offset` in the planes. A full list
// drops its farthest, and puts the next in the planes, so that nothing farther comes here again.
void lists_add(tile *target, size_t offset, uint32_t primitive, float depth);

// The lists of the tiles that are done. A zeroed one is empty.
typedef struct list_store {
    ARRAY(fragment_array) tiles;
    ARRAY(uint32_t) row_starts; // For each row of pixels, for each column of tiles.
    uint32_t total;
} list_store;

void list_store_free(list_store *store);

// These three are false if memory ran out. Until list_store_write, the heads hold lists' lengths.
bool list_store_reset(list_store *store, const raster_pass *pass);
bool list_store_keep(list_store *store, const tile *source, size_t tile_index);
bool list_store_lay_out(list_store *store);

void list_store_write(const list_store *store, const raster_pass *pass, size_t tile_index,
                      Fragment *fragments);
