// What happens to a block of pixels that a triangle covers: the depth test and the writes.
#pragma once

#include "base/simd.h"
#include "raster/alpha.h"
#include "raster/lists.h"

enum {
    BLOCK_VECTORS = BLOCK_PIXELS / LANES
};

#define EACH_PART(part) UNROLLED for (int part = 0; (part) < BLOCK_VECTORS; (part)++)

// The loops over blocks are compiled once for each of these.
typedef enum block_mode {
    WRITE_DEPTH,  // A shadow's caster.
    WRITE_SAMPLE, // An opaque item.
    WRITE_SINGLY, // The alpha test or the lists have a say in each pixel.
} block_mode;

// The places within a block of the lanes of its `part`th vector.
INLINE ints block_xs(int part) {
    return (lane_numbers() + part * LANES) & 3;
}

INLINE ints block_ys(int part) {
    return (lane_numbers() + part * LANES) >> 2;
}

// How much a plane's depth rises from a block's first pixel to those lanes.
INLINE floats depth_rise(int part, float slope_x, float slope_y) {
    return slope_x * to_floats(block_xs(part)) + slope_y * to_floats(block_ys(part));
}

typedef struct block_cover {
    mask covered[BLOCK_VECTORS];
    floats depths[BLOCK_VECTORS];
} block_cover;

// The covered lanes that are in front of the samples at `offset`.
INLINE mask sample_test(const tile *target, size_t offset, mask covered, floats depths,
                        int32_t item, int32_t primitive) {
    floats before = load_floats(target->depths + offset);
    mask passed = covered & floats_below(before, depths);
    mask tied = covered & floats_equal(before, depths);
    if (__builtin_expect(mask_bits(tied) != 0, 0)) {
        ints items = load_ints(target->items + offset);
        mask earlier = ints_below(all_ints(primitive), load_ints(target->primitives + offset));
        passed |= tied & (ints_below(all_ints(item), items) |
                          (ints_equal(all_ints(item), items) & earlier));
    }
    return passed;
}

static void write_singly(tile *target, uint32_t x, uint32_t y, uint32_t passed,
                         const float depths[BLOCK_PIXELS], int32_t primitive) {
    bool is_shadow = target->pass->texels != NULL;
    if (is_shadow || (target->item.flags & ITEM_MASKED)) {
        passed = alpha_test_block(target, (uint32_t)primitive, x, y, passed);
    }
    for (; passed != 0; passed &= passed - 1) {
        int lane = __builtin_ctz(passed);
        size_t offset = block_offset(x, y) + (size_t)lane;
        if (target->has_lists) {
            lists_add(target, offset, (uint32_t)primitive, depths[lane]);
        } else {
            target->depths[offset] = depths[lane];
            target->items[offset] = (int32_t)target->item.index + 1;
            target->primitives[offset] = primitive;
        }
    }
}

// (x, y) is the block's first pixel, and `item` is as in a Sample.
INLINE void write_block(tile *target, block_mode mode, uint32_t x, uint32_t y,
                        const block_cover *cover, int32_t item, int32_t primitive) {
    uint32_t passed_bits = 0;
    EACH_PART(part) {
        size_t offset = block_offset(x, y) + (size_t)part * LANES;
        floats before = load_floats(target->depths + offset);
        floats depths = cover->depths[part];
        mask covered = cover->covered[part];
        if (mode == WRITE_DEPTH) {
            store_floats(target->depths + offset,
                         select_floats(covered, max_floats(depths, before), before));
        } else if (mode == WRITE_SAMPLE) {
            mask passed = sample_test(target, offset, covered, depths, item, primitive);
            store_floats(target->depths + offset, select_floats(passed, depths, before));
            store_ints_where(passed, target->items + offset, all_ints(item));
            store_ints_where(passed, target->primitives + offset, all_ints(primitive));
        } else {
            mask passed = target->pass->texels
                              ? covered & floats_below(before, depths)
                              : sample_test(target, offset, covered, depths, item, primitive);
            passed_bits |= mask_bits(passed) << part * LANES;
        }
    }
    if (passed_bits != 0) {
        float depths[BLOCK_PIXELS];
        memcpy(depths, cover->depths, sizeof depths);
        write_singly(target, x, y, passed_bits, depths, primitive);
    }
}
