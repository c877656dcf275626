// Draws a cluster's lines or points as two triangles each.
#pragma once

#include "raster/kernel/triangles.h"

enum {
    QUADS_PER_SET = CLUSTER_VERTICES / 4
};

// Keeps the lines or points that may reach the tile, numbered, and counts them.
static uint32_t cull_quads(const tile *target, const vertex_set *ends, const uint32_t *list,
                           int32_t kept[TRIANGLE_SLOTS]) {
    const float any_picture = 1 << 16;
    int32_t margin = (int32_t)MIN(fabsf(target->item.margin), any_picture) + 2;
    uint32_t length = target->cluster->primitive_count;
    uint32_t count = 0;
    for (uint32_t first = 0; first < length; first += LANES) {
        ints corners = load_numbered(list, length, first);
        triangles each = gather_triangles(ends, corners);
        mask near_tile = ints_below(each.left, all_ints(target->width + margin)) &
                         ints_below(each.top, all_ints(target->height + margin)) &
                         ints_below(all_ints(-margin), each.right) &
                         ints_below(all_ints(-margin), each.bottom);
        mask keep = near_tile | ints_equal(each.low_x, all_ints(NEEDS_CLIPPING));
        count += store_packed(kept + count, keep & is_within_list(corners, length), corners);
    }
    return count;
}

// Puts the four corners of each of `count` primitives in a set.
static void expand_quads(const tile *target, const vertex_set *ends, const int32_t *primitives,
                         uint32_t count, vertex_set *set) {
    const View view = target->pass->view;
    float pixel_width = target->pass->scene->extents[target->item.index].pixel_width;
    for (uint32_t i = 0; i < count; i++) {
        vec4 a = vertex_clip_position(ends, primitives[i] & 63);
        vec4 b = vertex_clip_position(ends, primitives[i] >> 8 & 63);
        Quad outline = quad_around(&view, a, b, pixel_width);
        UNROLLED for (uint32_t corner = 0; corner < 4; corner++) {
            vec4 place = quad_position(outline, corner);
            set->clip[0][4 * i + corner] = place.x;
            set->clip[1][4 * i + corner] = place.y;
            set->clip[2][4 * i + corner] = place.z;
            set->clip[3][4 * i + corner] = place.w;
        }
    }
    snap_vertices(target, set, 4 * count);
}

static void draw_quads(tile *target, triangle_style style, const vertex_set *ends,
                       const uint32_t *list) {
    int32_t primitives[TRIANGLE_SLOTS];
    uint32_t total = cull_quads(target, ends, list, primitives);
    uint32_t halves[2 * QUADS_PER_SET];
    for (uint32_t i = 0; i < COUNT_OF(halves); i++) {
        halves[i] = (i & 1 ? 0x030102 : 0x020100) + i / 2 * 0x040404;
    }
    vertex_set set;
    memset(set.clip, 0, sizeof set.clip);
    for (uint32_t first = 0; first < total; first += QUADS_PER_SET) {
        uint32_t quad_count = MIN(total - first, QUADS_PER_SET);
        expand_quads(target, ends, primitives + first, quad_count, &set);
        int32_t kept[TRIANGLE_SLOTS];
        uint32_t count = cull_triangles(target, style, &set, halves, 2 * quad_count, kept);
        // Each half takes the number of its line or point.
        for (uint32_t i = 0; i < count; i++) {
            int32_t primitive = primitives[first + (uint32_t)(kept[i] >> 24) / 2];
            kept[i] = (kept[i] & 0xFFFFFF) | (primitive & ~0xFFFFFF);
        }
        draw_triangles(target, style, &set, kept, count);
    }
}
