// Draws a cluster's triangles, a vector of them at a time. Most are a few pixels across, and a loop
// over each one's blocks would spend its time on mispredicted branches. So there are three flat
// loops: one drops the triangles that cannot show, one sets up the rest and queues the blocks that
// they touch, and one stamps the queue's blocks.
#pragma once

#include "raster/kernel/large_triangles.h"

enum {
    // A triangle is small if its bounds are within both of these. Its edges' steps then fit in 16
    // bits, and their values in 32. Neither depends on the tile, so its depths do not either.
    SMALL_SIDE = 120 * SUBPIXELS,
    SMALL_BLOCKS = 32,
    TRIANGLE_SLOTS = CLUSTER_PRIMITIVES + LANES,
    STAMP_SLOTS = CLUSTER_PRIMITIVES * SMALL_BLOCKS + LANES,
};

typedef struct stamp_queue {
    // For each triangle. A pixel is inside an edge where dot_halves(steps, pixel) + bases >= 0.
    alignas(64) int32_t steps[3][TRIANGLE_SLOTS];
    int32_t bases[3][TRIANGLE_SLOTS];
    float slopes_x[TRIANGLE_SLOTS];
    float slopes_y[TRIANGLE_SLOTS];
    float nearest[TRIANGLE_SLOTS];
    int32_t primitives[TRIANGLE_SLOTS];
    // For each block. The bytes of a place are its first pixel's x, the triangle, and y.
    int32_t places[STAMP_SLOTS];
    int32_t depth_bits[STAMP_SLOTS];
    uint32_t count;
} stamp_queue;

// A triangle in each lane.
typedef struct triangles {
    ints x[3], y[3];
    ints low_x, low_y, high_x, high_y; // In subpixels.
    ints left, top, right, bottom;     // The pixels within those, as in triangle_rect.
} triangles;

INLINE triangles gather_triangles(const vertex_set *set, ints corners) {
    triangles each;
    UNROLLED for (int i = 0; i < 3; i++) {
        each.x[i] = look_up(set->x, corners >> 8 * i);
        each.y[i] = look_up(set->y, corners >> 8 * i);
    }
    each.low_x = min_ints(each.x[0], min_ints(each.x[1], each.x[2]));
    each.low_y = min_ints(each.y[0], min_ints(each.y[1], each.y[2]));
    each.high_x = max_ints(each.x[0], max_ints(each.x[1], each.x[2]));
    each.high_y = max_ints(each.y[0], max_ints(each.y[1], each.y[2]));
    each.left = (each.low_x + (SUBPIXELS - 1)) >> SUBPIXEL_BITS;
    each.top = (each.low_y + (SUBPIXELS - 1)) >> SUBPIXEL_BITS;
    each.right = (each.high_x - 1) >> SUBPIXEL_BITS;
    each.bottom = (each.high_y - 1) >> SUBPIXEL_BITS;
    return each;
}

INLINE void keep_within_tile(const tile *target, triangles *each) {
    each->left = max_ints(each->left, all_ints(0));
    each->top = max_ints(each->top, all_ints(0));
    each->right = min_ints(each->right, all_ints(target->width - 1));
    each->bottom = min_ints(each->bottom, all_ints(target->height - 1));
}

// A vector of a list's primitives, whose corners are three bytes each, with their places in the
// list as the top byte.
INLINE ints load_numbered(const uint32_t *list, uint32_t length, uint32_t first) {
    return (load_first(list + first, length - first) & 0xFFFFFF) | (lane_numbers() + (int32_t)first)
                                                                       << 24;
}

INLINE mask is_within_list(ints numbered, uint32_t length) {
    return ints_below(numbered >> 24, all_ints((int32_t)length));
}

// Keeps the triangles that may show, numbered, and counts them.
static uint32_t cull_triangles(const tile *target, triangle_style style, const vertex_set *set,
                               const uint32_t *list, uint32_t length,
                               int32_t kept[TRIANGLE_SLOTS]) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < length; first += LANES) {
        ints corners = load_numbered(list, length, first);
        triangles each = gather_triangles(set, corners);
        keep_within_tile(target, &each);
        // Rounding keeps the order of the two products, so the sign is right unless this is 0.
        floats area = to_floats(each.x[1] - each.x[0]) * to_floats(each.y[2] - each.y[0]) -
                      to_floats(each.x[2] - each.x[0]) * to_floats(each.y[1] - each.y[0]);
        mask keep = ints_at_most(each.left, each.right) & ints_at_most(each.top, each.bottom) &
                    floats_at_most(all_floats(0), area * (float)style.facing);
        if (set->needs_clipping) {
            ints outside = look_up(set->outside, corners) & look_up(set->outside, corners >> 8) &
                           look_up(set->outside, corners >> 16);
            keep |= ints_equal(each.low_x, all_ints(NEEDS_CLIPPING)) &
                    ints_equal(outside, all_ints(0)) & is_within_list(corners, length);
        }
        count += store_packed(kept + count, keep, corners);
    }
    return count;
}

INLINE mask find_small(const triangles *each) {
    ints side = max_ints(each->high_x - each->low_x, each->high_y - each->low_y);
    ints columns = (each->right >> 2) - (each->left >> 2) + 1;
    ints rows = (each->bottom >> 2) - (each->top >> 2) + 1;
    return ints_below(all_ints(NEEDS_CLIPPING), each->low_x) &
           ints_below(side, all_ints(SMALL_SIDE)) &
           ints_at_most(columns * rows, all_ints(SMALL_BLOCKS));
}

// What a vector of small triangles needs to find its blocks.
typedef struct block_finder {
    ints steps[3];
    ints best_bases[3]; // For the corner of a block that is farthest inside.
    floats depth;       // At the first vertex.
    floats slope_x, slope_y;
} block_finder;

INLINE void set_up_small_edges(stamp_queue *queue, uint32_t slot, const triangles *each, ints area,
                               block_finder *finder) {
    ints flip = area >> 31;
    ints first_pixel = pack_halves(each->left, each->top);
    UNROLLED for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        ints a = ((each->y[i] - each->y[next]) ^ flip) - flip;
        ints b = ((each->x[next] - each->x[i]) ^ flip) - flip;
        ints steps = pack_halves(a, b);
        // -1 unless it is a top or left edge: a > 0, or a = 0 and b > 0.
        ints bias = (a * 0x10000 + b - 1) >> 31;
        ints from_vertex =
            pack_halves(each->left * SUBPIXELS - each->x[i], each->top * SUBPIXELS - each->y[i]);
        ints base = ((dot_halves(steps, from_vertex) + bias) >> SUBPIXEL_BITS) -
                    dot_halves(steps, first_pixel);
        store_ints(queue->steps[i] + slot, steps);
        store_ints(queue->bases[i] + slot, base);
        finder->steps[i] = steps;
        finder->best_bases[i] = base + 3 * (max_ints(a, all_ints(0)) + max_ints(b, all_ints(0)));
    }
}

INLINE void set_up_small_planes(stamp_queue *queue, uint32_t slot, const triangles *each, ints area,
                                const floats depths[3], block_finder *finder) {
    floats scale = (float)SUBPIXELS / to_floats(area);
    floats to_b = depths[1] - depths[0];
    floats to_c = depths[2] - depths[0];
    finder->depth = depths[0];
    finder->slope_x =
        (to_b * to_floats(each->y[2] - each->y[0]) - to_c * to_floats(each->y[1] - each->y[0])) *
        scale;
    finder->slope_y =
        (to_c * to_floats(each->x[1] - each->x[0]) - to_b * to_floats(each->x[2] - each->x[0])) *
        scale;
    store_floats(queue->slopes_x + slot, finder->slope_x);
    store_floats(queue->slopes_y + slot, finder->slope_y);
    store_floats(queue->nearest + slot, max_floats(depths[0], max_floats(depths[1], depths[2])));
}

// Each lane walks its own triangle's bounds, in rows.
INLINE void queue_blocks(stamp_queue *queue, uint32_t slot, const triangles *each, mask walking,
                         const block_finder *finder) {
    const ints first_x = each->left & -BLOCK_SIDE;
    const ints slots = (lane_numbers() + (int32_t)slot) << 8;
    const floats origin_x = to_floats(each->x[0]) / SUBPIXELS;
    const floats origin_y = to_floats(each->y[0]) / SUBPIXELS;
    ints x = first_x;
    ints y = each->top & -BLOCK_SIDE;
    uint32_t count = queue->count;
    while (mask_bits(walking) != 0) {
        ints pixel = x | y * 0x10000;
        ints signs = all_ints(0);
        UNROLLED for (int i = 0; i < 3; i++) {
            signs |= dot_halves(finder->steps[i], pixel) + finder->best_bases[i];
        }
        mask touched = walking & ints_below(all_ints(-1), signs);
        floats depth = finder->depth + (finder->slope_x * (to_floats(x) - origin_x) +
                                        finder->slope_y * (to_floats(y) - origin_y));
        store_packed(queue->depth_bits + count, touched, (ints)depth);
        count += store_packed(queue->places + count, touched, pixel | slots);
        x += BLOCK_SIDE;
        mask wrapped = ints_below(each->right, x);
        x = select_ints(wrapped, first_x, x);
        y = select_ints(wrapped, y + BLOCK_SIDE, y);
        walking &= ints_at_most(y, each->bottom);
    }
    queue->count = count;
}

// Queues the small triangles among a vector of those that were kept, and gives bits for the others.
INLINE uint32_t queue_triangles(const tile *target, triangle_style style, const vertex_set *set,
                                ints corners, mask valid, uint32_t slot, stamp_queue *queue) {
    triangles each = gather_triangles(set, corners);
    mask small = valid & find_small(&each);
    keep_within_tile(target, &each);
    ints area = (each.x[1] - each.x[0]) * (each.y[2] - each.y[0]) -
                (each.x[2] - each.x[0]) * (each.y[1] - each.y[0]);
    floats depths[3];
    UNROLLED for (int i = 0; i < 3; i++) {
        depths[i] = (floats)look_up(set->depth_bits, corners >> 8 * i);
    }
    block_finder finder;
    set_up_small_edges(queue, slot, &each, area, &finder);
    set_up_small_planes(queue, slot, &each, area, depths, &finder);
    ints drawn_area = style.facing == 0 ? max_ints(area, -area) : area * style.facing;
    mask facing = ints_below(all_ints(0), drawn_area);
    queue_blocks(queue, slot, &each, small & facing, &finder);
    return mask_bits(valid) & ~mask_bits(small);
}

INLINE void stamp_blocks(tile *target, block_mode mode, const stamp_queue *queue) {
    const int32_t item = (int32_t)target->item.index + 1;
    const uint32_t count = queue->count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = (uint32_t)queue->places[i];
        size_t slot = place >> 8 & 255;
        ints first_pixel = all_ints(queue->places[i]) & 0xFF00FF;
        floats depth = (floats)all_ints(queue->depth_bits[i]);
        block_cover cover;
        EACH_PART(part) {
            ints pixels = first_pixel | pack_halves(block_xs(part), block_ys(part));
            ints signs = all_ints(0);
            UNROLLED for (int side = 0; side < 3; side++) {
                signs |= dot_halves(all_ints(queue->steps[side][slot]), pixels) +
                         queue->bases[side][slot];
            }
            cover.covered[part] = ints_below(all_ints(-1), signs);
            // Rounding must not take a depth past what occlusion culling counted on.
            cover.depths[part] =
                min_floats(depth + depth_rise(part, queue->slopes_x[slot], queue->slopes_y[slot]),
                           all_floats(queue->nearest[slot]));
        }
        write_block(target, mode, place & 255, place >> 16, &cover, item, queue->primitives[slot]);
    }
}

// Draws triangles from cull_triangles, whose numbers are primitives of the tile's current cluster.
static void draw_triangles(tile *target, triangle_style style, const vertex_set *set,
                           const int32_t kept[TRIANGLE_SLOTS], uint32_t count) {
    stamp_queue queue;
    queue.count = 0;
    for (uint32_t slot = 0; slot < count; slot += LANES) {
        ints corners = load_ints(kept + slot);
        mask valid = ints_below(lane_numbers(), all_ints((int32_t)(count - slot)));
        store_ints(queue.primitives + slot,
                   (corners >> 24) + (int32_t)target->cluster->first_primitive);
        uint32_t large = queue_triangles(target, style, set, corners, valid, slot, &queue);
        for (; large != 0; large &= large - 1) {
            uint32_t at = slot + (uint32_t)__builtin_ctz(large);
            clip_and_draw_triangle(target, style, set, (uint32_t)kept[at], queue.primitives[at]);
        }
    }
    if (style.mode == WRITE_DEPTH) {
        stamp_blocks(target, WRITE_DEPTH, &queue);
    } else if (style.mode == WRITE_SAMPLE) {
        stamp_blocks(target, WRITE_SAMPLE, &queue);
    } else {
        stamp_blocks(target, WRITE_SINGLY, &queue);
    }
}
