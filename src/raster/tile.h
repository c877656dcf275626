// The square of a picture that one worker is drawing. It stays in the cache, and is written out
// once. Pixels lie in blocks of 4x4, each of which is one cache line of a plane.
#pragma once

#include <stdalign.h>

#include "raster/bins.h"

enum {
    TILE_SIDE_LIMIT = 256,
    BLOCK_SIDE = 4,
    BLOCK_PIXELS = 16,
    // Odd numbers of cache lines, so that rows and planes do not compete for the same cache sets.
    BLOCK_ROW_PIXELS = (TILE_SIDE_LIMIT / BLOCK_SIDE + 1) * BLOCK_PIXELS,
    PLANE_PIXELS = TILE_SIDE_LIMIT / BLOCK_SIDE * BLOCK_ROW_PIXELS + 21 * BLOCK_PIXELS,
    // Occlusion is remembered for patches of this side.
    PATCH_SIDE = 16,
    TILE_PATCHES = TILE_SIDE_LIMIT / PATCH_SIDE,
    SUBPIXEL_BITS = 8,
    SUBPIXELS = 1 << SUBPIXEL_BITS,
    // Triangles are clipped this many pixels outside the picture. Edge functions then fit 32 bits
    // as long as a tile's side times the picture's side with both bands is below 2^22.
    GUARD_BAND = 4000,
};

// A place in subpixels from the centre of the tile's first pixel, and its depth.
typedef struct snapped_vertex {
    int32_t x, y;
    float depth;
} snapped_vertex;

typedef ARRAY(Fragment) fragment_array;

typedef struct tile {
    alignas(64) float depths[PLANE_PIXELS];
    int32_t items[PLANE_PIXELS]; // As in Sample.
    int32_t primitives[PLANE_PIXELS];
    uint32_t heads[PLANE_PIXELS]; // Into `fragments`.
    uint8_t list_lengths[PLANE_PIXELS];
    float patch_floors[TILE_PATCHES][TILE_PATCHES]; // No depth in the patch is less.

    const raster_pass *pass;
    int32_t left, top; // In the picture.
    int32_t width, height;

    // What is being drawn.
    placed_item item;
    const Cluster *cluster;

    fragment_array fragments;
    bool has_lists; // Whether `heads` and `list_lengths` are valid.
    bool failed;    // Memory ran out.
} tile;

// Where the block whose first pixel is (x, y) starts in a plane.
static inline size_t block_offset(uint32_t x, uint32_t y) {
    return (size_t)y * (BLOCK_ROW_PIXELS / BLOCK_SIDE) + (size_t)x * BLOCK_SIDE;
}

static inline size_t pixel_offset(uint32_t x, uint32_t y) {
    return block_offset(x & ~3U, y & ~3U) + (size_t)(y & 3) * BLOCK_SIDE + (x & 3);
}

// What to add to subpixels from the picture's middle to count them from the tile's first pixel.
static inline int32_t tile_subpixel_shift(uint32_t picture_side, int32_t tile_start) {
    return ((int32_t)picture_side - 1 - 2 * tile_start) * (SUBPIXELS / 2);
}

// Draws a tile's entries and writes it out. There is one for each instruction set.
typedef void tile_kernel(tile *target, const bin_entry *entries, size_t count);

tile_kernel draw_tile_baseline;
tile_kernel draw_tile_avx2;
tile_kernel draw_tile_avx512;
