// Takes a cluster's vertices to clip space, and from there to subpixels of the tile.
#pragma once

#include "base/simd.h"
#include "raster/tile.h"

_Static_assert(CLUSTER_VERTICES == 64, "look_up reads tables of 64");

enum {
    NEEDS_CLIPPING = -(1 << 30) // In place of a vertex's x.
};

typedef struct vertex_set {
    alignas(64) float clip[4][CLUSTER_VERTICES]; // x, y, z and w.
    int32_t x[CLUSTER_VERTICES];                 // As in snapped_vertex.
    int32_t y[CLUSTER_VERTICES];
    int32_t depth_bits[CLUSTER_VERTICES];
    int32_t outside[CLUSTER_VERTICES]; // A bit for each side of the tile, if `needs_clipping`.
    bool needs_clipping;
} vertex_set;

INLINE floats apply_row(vec4 row, floats x, floats y, floats z) {
    return row.x * x + row.y * y + row.z * z + row.w;
}

static void transform_vertices(const tile *target, const raster_geometry *geometry,
                               vertex_set *set) {
    const Cluster *cluster = target->cluster;
    const uint32_t *indices = geometry->cluster_vertices + cluster->first_vertex;
    const Vertex *vertices = geometry->vertices;
    const ItemToClip to_clip = target->item.to_clip;
    for (uint32_t first = 0; first < cluster->vertex_count; first += LANES) {
        // Lanes past the end repeat the last vertex.
        uint32_t last = cluster->vertex_count - 1;
        floats rows[4];
        UNROLLED for (uint32_t row = 0; row < 4; row++) {
            quad positions[LANES / 4];
            UNROLLED for (uint32_t i = 0; i < LANES / 4; i++) {
                positions[i] = load_quad(&vertices[indices[MIN(first + 4 * i + row, last)]]);
            }
            rows[row] = join_quads(positions);
        }
        floats xy_even = zip_low(rows[0], rows[2]);
        floats xy_odd = zip_low(rows[1], rows[3]);
        floats x = zip_low(xy_even, xy_odd);
        floats y = zip_high(xy_even, xy_odd);
        floats z = zip_low(zip_high(rows[0], rows[2]), zip_high(rows[1], rows[3]));
        store_floats(set->clip[0] + first, apply_row(to_clip.x, x, y, z));
        store_floats(set->clip[1] + first, apply_row(to_clip.y, x, y, z));
        store_floats(set->clip[2] + first, apply_row(to_clip.z, x, y, z));
        store_floats(set->clip[3] + first, apply_row(to_clip.w, x, y, z));
    }
}

static inline vec4 vertex_clip_position(const vertex_set *set, uint32_t index) {
    return (vec4){set->clip[0][index], set->clip[1][index], set->clip[2][index],
                  set->clip[3][index]};
}

static inline snapped_vertex vertex_snapped(const vertex_set *set, uint32_t index) {
    snapped_vertex vertex = {set->x[index], set->y[index]};
    memcpy(&vertex.depth, &set->depth_bits[index], sizeof vertex.depth);
    return vertex;
}

// Rounds to the nearest integer, for magnitudes below 2^22, by pushing the fraction out of a float.
INLINE ints round_to_ints(floats values) {
    const floats pusher = all_floats(0x1.8p23f);
    return (ints)(values + pusher) - (ints)pusher;
}

INLINE ints bit_where(mask chosen, int32_t bit) {
    return select_ints(chosen, all_ints(bit), all_ints(0));
}

// Marks the sides of the tile, with a pixel to spare, and the near plane that vertices lie beyond.
static void find_outsides(const tile *target, vertex_set *set, uint32_t count) {
    float x_scale = 2 / (float)target->pass->view.width;
    float y_scale = 2 / (float)target->pass->view.height;
    float left = (float)(target->left - 1) * x_scale - 1;
    float right = (float)(target->left + target->width + 1) * x_scale - 1;
    float top = (float)(target->top - 1) * y_scale - 1;
    float bottom = (float)(target->top + target->height + 1) * y_scale - 1;
    for (uint32_t first = 0; first < count; first += LANES) {
        floats x = load_floats(set->clip[0] + first);
        floats y = load_floats(set->clip[1] + first);
        floats z = load_floats(set->clip[2] + first);
        floats w = load_floats(set->clip[3] + first);
        store_ints(set->outside + first, bit_where(floats_below(x, left * w), 1) |
                                             bit_where(floats_below(right * w, x), 2) |
                                             bit_where(floats_below(y, top * w), 4) |
                                             bit_where(floats_below(bottom * w, y), 8) |
                                             bit_where(floats_below(w, z), 16));
    }
}

static void snap_vertices(const tile *target, vertex_set *set, uint32_t count) {
    const View *view = &target->pass->view;
    float x_scale = (float)view->width * SUBPIXELS / 2;
    float y_scale = (float)view->height * SUBPIXELS / 2;
    floats x_limit = all_floats(x_scale + GUARD_BAND * SUBPIXELS);
    floats y_limit = all_floats(y_scale + GUARD_BAND * SUBPIXELS);
    int32_t x_shift = tile_subpixel_shift(view->width, target->left);
    int32_t y_shift = tile_subpixel_shift(view->height, target->top);
    const uint32_t every_lane = (1U << LANES) - 1;
    uint32_t always_usable = every_lane;
    for (uint32_t first = 0; first < count; first += LANES) {
        floats z = load_floats(set->clip[2] + first);
        floats w = load_floats(set->clip[3] + first);
        floats inverse_w = 1 / w;
        floats x = load_floats(set->clip[0] + first) * inverse_w * x_scale;
        floats y = load_floats(set->clip[1] + first) * inverse_w * y_scale;
        mask usable = floats_at_most(abs_floats(z), w) & floats_at_most(abs_floats(x), x_limit) &
                      floats_at_most(abs_floats(y), y_limit) &
                      floats_below(w, all_floats(INFINITY));
        store_ints(set->x + first,
                   select_ints(usable, round_to_ints(x) + x_shift, all_ints(NEEDS_CLIPPING)));
        store_ints(set->y + first, round_to_ints(y) + y_shift);
        store_ints(set->depth_bits + first, (ints)min_floats(z * inverse_w, all_floats(1)));
        always_usable &= mask_bits(usable);
    }
    set->needs_clipping = always_usable != every_lane;
    if (set->needs_clipping) {
        find_outsides(target, set, count);
    }
}
