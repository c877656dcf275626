// Takes blocks of pixels back through a stamp's placement, and reads the texels there. A block is
// one vector: four pixels across, and as many rows as that leaves.
#pragma once

#include "render/flat/kernel/colors.h"
#include "render/flat/tile.h"

enum {
    BLOCK_WIDTH = 4,
    BLOCK_HEIGHT = LANES / BLOCK_WIDTH,
    BLOCK_COLUMNS = FLAT_TILE_SIDE / BLOCK_WIDTH,
    BLOCK_ROWS = FLAT_TILE_SIDE / BLOCK_HEIGHT,
};

// One coordinate of a stamp, from the tile's corner, where floats are precise enough.
typedef struct axis {
    float across, down, at_corner;
    float size;
    bool mirrored;
} axis;

typedef struct tile_stamp {
    axis u, v;
    pixel_area bounds; // In the tile's pixels.
    pixel_area blocks;
    const uint32_t *texels;
    int32_t stride;
} tile_stamp;

typedef struct block_places {
    floats u, v;
    mask covered;
} block_places;

INLINE axis axis_in_tile(gradient slope, pixel_area tile, uint16_t size, bool mirrored) {
    double at_corner = slope.at_zero + slope.across * tile.left + slope.down * tile.top;
    return (axis){(float)slope.across, (float)slope.down, (float)at_corner, size, mirrored};
}

INLINE tile_stamp stamp_in_tile(const stamp *drawn, pixel_area bounds, pixel_area tile) {
    pixel_area part = area_within(bounds, tile);
    part = (pixel_area){part.left - tile.left, part.top - tile.top, part.right - tile.left,
                        part.bottom - tile.top};
    return (tile_stamp){axis_in_tile(drawn->u, tile, drawn->width, drawn->mirror_x),
                        axis_in_tile(drawn->v, tile, drawn->height, drawn->mirror_y),
                        part,
                        {part.left / BLOCK_WIDTH, part.top / BLOCK_HEIGHT,
                         (part.right + BLOCK_WIDTH - 1) / BLOCK_WIDTH,
                         (part.bottom + BLOCK_HEIGHT - 1) / BLOCK_HEIGHT},
                        drawn->texels,
                        drawn->stride};
}

INLINE mask floats_between(floats values, float low, float end) {
    return floats_at_most(all_floats(low), values) & floats_below(values, all_floats(end));
}

INLINE block_places place_block(const tile_stamp *drawn, int column, int row) {
    floats x = to_floats(lane_numbers() % BLOCK_WIDTH + column * BLOCK_WIDTH);
    floats y = to_floats(lane_numbers() / BLOCK_WIDTH + row * BLOCK_HEIGHT);
    floats u = x * drawn->u.across + (y * drawn->u.down + drawn->u.at_corner);
    floats v = x * drawn->v.across + (y * drawn->v.down + drawn->v.at_corner);
    pixel_area bounds = drawn->bounds;
    return (block_places){u, v,
                          floats_between(u, 0, drawn->u.size) &
                              floats_between(v, 0, drawn->v.size) &
                              floats_between(x, (float)bounds.left, (float)bounds.right) &
                              floats_between(y, (float)bounds.top, (float)bounds.bottom)};
}

// Whatever comes in, NaN too, what comes out is a place in the stamp.
INLINE floats clamp_to_texels(floats places, axis along) {
    return min_floats(max_floats(places, all_floats(0)), all_floats(along.size - 1));
}

INLINE ints gather_texels(const uint32_t *texels, ints index) {
#if LANES == 16
    return (ints)_mm512_i32gather_epi32((int_pairs)index, texels, 4);
#else
    ints found;
    UNROLLED for (int i = 0; i < LANES; i++) {
        found[i] = (int32_t)texels[index[i]];
    }
    return found;
#endif
}

INLINE ints nearest_texels(floats places, axis along) {
    ints texels = to_ints(clamp_to_texels(places, along));
    return along.mirrored ? (int32_t)along.size - 1 - texels : texels;
}

INLINE colors sample_nearest(const tile_stamp *drawn, block_places places) {
    ints row = nearest_texels(places.v, drawn->v);
    ints column = nearest_texels(places.u, drawn->u);
    return unpack_colors(gather_texels(drawn->texels, row * drawn->stride + column));
}

// Mixes each texel with the one after it. Plain 64-bit loads are quicker than gather instructions.
INLINE colors sample_across(const uint32_t *texels, ints index, halves weight) {
    typedef uint64_t two_pairs __attribute__((vector_size(16)));
    typedef uint64_t texel_pair __attribute__((aligned(4), may_alias));
    int32_t at[LANES];
    store_ints(at, index);
    __asm__("" : "+m"(at)); // Or the compiler takes the lanes out of the register one by one.
    quad pairs[2][LANES / 4];
    UNROLLED for (int i = 0; i < LANES / 2; i++) {
        const int32_t *two = &at[i * 2];
        pairs[i % 2][i / 2] = (quad)(two_pairs){*(const texel_pair *)(texels + two[0]),
                                                *(const texel_pair *)(texels + two[1])};
    }
    floats low = zip_low(join_quads(pairs[0]), join_quads(pairs[1]));
    floats high = zip_high(join_quads(pairs[0]), join_quads(pairs[1]));
    return mix_colors(unpack_colors((ints)zip_low(low, high)),
                      unpack_colors((ints)zip_high(low, high)), weight);
}

// In 256ths of a texel, from the first texel's centre.
INLINE ints fine_places(floats places, axis along) {
    floats centred = along.mirrored ? along.size - 0.5f - places : places - 0.5f;
    return to_ints(clamp_to_texels(centred, along) * 256 + 0.5f);
}

INLINE colors sample_bilinear(const tile_stamp *drawn, block_places places) {
    ints x = fine_places(places.u, drawn->u);
    ints y = fine_places(places.v, drawn->v);
    ints upper = (y >> 8) * drawn->stride + (x >> 8);
    ints lower = select_ints(ints_equal(y & 255, all_ints(0)), upper, upper + drawn->stride);
    halves right = in_both_halves(x & 255);
    return mix_colors(sample_across(drawn->texels, upper, right),
                      sample_across(drawn->texels, lower, right), in_both_halves(y & 255));
}
