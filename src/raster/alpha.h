// Asks the scene's alpha test about the pixels of one block.
#pragma once

#include "raster/tile.h"

// Gives the bits of `wanted` that pass, for a primitive of the tile's current cluster and the block
// whose first pixel is (x, y).
uint32_t alpha_test_block(const tile *target, uint32_t primitive, uint32_t x, uint32_t y,
                          uint32_t wanted);
