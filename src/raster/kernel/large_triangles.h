// Draws one triangle of any size, by walking the span of blocks that it touches in each row.
// Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.
#pragma once

#include "raster/clip.h"
#include "raster/kernel/occlusion.h"
#include "raster/kernel/vertices.h"

// How the triangles of the tile's current item are drawn.
typedef struct triangle_style {
    block_mode mode;
    int32_t facing; // The sign of a drawn triangle's area, with y down; 0 for either.
} triangle_style;

// A pixel is inside where a * x + b * y + c >= 0, counting from the triangle's first block.
typedef struct edge {
    int32_t a, b, c;
} edge;

enum {
    SPAN_ROWS = TILE_SIDE_LIMIT / BLOCK_SIDE
};

typedef struct large_triangle {
    int32_t left, top; // The first block's first pixel.
    int32_t columns, rows;
    edge edges[3];
    // The plane is in doubles, since depth can fall a millionfold from one corner to another.
    double depth;
    double origin_x, origin_y; // Where it has that depth, in pixels.
    double slope_x, slope_y;
    float nearest;
    int32_t span_starts[SPAN_ROWS]; // In blocks.
    int32_t span_ends[SPAN_ROWS];
} large_triangle;

// The inside is to the right of the way from `from` to `to`. False if it misses the blocks.
INLINE bool set_up_edge(const large_triangle *triangle, snapped_vertex from, snapped_vertex to,
                        edge *found) {
    int64_t a = from.y - to.y;
    int64_t b = to.x - from.x;
    bool is_top_or_left = a > 0 || (a == 0 && b > 0);
    int64_t c = (a * (triangle->left * SUBPIXELS - from.x) +
                 b * (triangle->top * SUBPIXELS - from.y) - !is_top_or_left) >>
                SUBPIXEL_BITS;
    int64_t across = a * (triangle->columns * BLOCK_SIDE - 1);
    int64_t down = b * (triangle->rows * BLOCK_SIDE - 1);
    // An edge that cuts off nothing is left out, since its values may not fit.
    bool matters = c + MIN(across, 0) + MIN(down, 0) < 0;
    *found = matters ? (edge){(int32_t)a, (int32_t)b, (int32_t)c} : (edge){0};
    return c + MAX(across, 0) + MAX(down, 0) >= 0;
}

INLINE void find_spans(large_triangle *triangle) {
    const float slack = 0.01f; // Far more blocks than rounding can lose.
    floats columns = all_floats((float)triangle->columns);
    for (int32_t row = 0; row < triangle->rows; row += LANES) {
        floats start = all_floats(0);
        floats end = columns;
        UNROLLED for (int i = 0; i < 3; i++) {
            edge side = triangle->edges[i];
            int32_t best_corner = side.c + 3 * (MAX(side.a, 0) + MAX(side.b, 0));
            floats crossing =
                to_floats((lane_numbers() + row) * (BLOCK_SIDE * side.b) + best_corner) *
                (-1.0f / BLOCK_SIDE / (float)side.a);
            ints slope = all_ints(side.a);
            start = select_floats(ints_below(all_ints(0), slope),
                                  max_floats(start, crossing + (1 - slack)), start);
            end = select_floats(ints_below(slope, all_ints(0)),
                                min_floats(end, crossing + (1 + slack)), end);
        }
        store_ints(triangle->span_starts + row, to_ints(min_floats(start, columns)));
        store_ints(triangle->span_ends + row, to_ints(max_floats(end, all_floats(0))));
    }
}

INLINE void fill_spans(tile *target, block_mode mode, const large_triangle *triangle,
                       int32_t primitive) {
    const int32_t item = (int32_t)target->item.index + 1;
    const floats nearest = all_floats(triangle->nearest);
    const edge edges[3] = {triangle->edges[0], triangle->edges[1], triangle->edges[2]};
    ints edge_rises[3][BLOCK_VECTORS];
    floats depth_rises[BLOCK_VECTORS];
    EACH_PART(part) {
        depth_rises[part] = depth_rise(part, (float)triangle->slope_x, (float)triangle->slope_y);
        UNROLLED for (int i = 0; i < 3; i++) {
            edge_rises[i][part] = edges[i].a * block_xs(part) + edges[i].b * block_ys(part);
        }
    }
    for (int32_t row = 0; row < triangle->rows; row++) {
        int32_t start = triangle->span_starts[row] * BLOCK_SIDE;
        int32_t end = triangle->left + triangle->span_ends[row] * BLOCK_SIDE;
        int32_t y = triangle->top + row * BLOCK_SIDE;
        ints values[3];
        UNROLLED for (int i = 0; i < 3; i++) {
            values[i] = all_ints(edges[i].c + edges[i].a * start + edges[i].b * row * BLOCK_SIDE);
        }
        double row_depth = triangle->depth + triangle->slope_y * (y - triangle->origin_y);
        double from_origin = triangle->left + start - triangle->origin_x;
        for (int32_t x = triangle->left + start; x < end; x += BLOCK_SIDE) {
            float depth = (float)(row_depth + triangle->slope_x * from_origin);
            block_cover cover;
            EACH_PART(part) {
                ints signs = (values[0] + edge_rises[0][part]) | (values[1] + edge_rises[1][part]) |
                             (values[2] + edge_rises[2][part]);
                cover.covered[part] = ints_below(all_ints(-1), signs);
                cover.depths[part] = min_floats(depth + depth_rises[part], nearest);
            }
            write_block(target, mode, (uint32_t)x, (uint32_t)y, &cover, item, primitive);
            from_origin += BLOCK_SIDE;
            UNROLLED for (int i = 0; i < 3; i++) {
                values[i] += edges[i].a * BLOCK_SIDE;
            }
        }
    }
}

// The tile's pixels within the triangle's bounds. Those on its right or bottom bound are not
// inside.
INLINE pixel_rect triangle_rect(const tile *target, snapped_vertex a, snapped_vertex b,
                                snapped_vertex c) {
    int32_t left = (MIN(a.x, MIN(b.x, c.x)) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    int32_t top = (MIN(a.y, MIN(b.y, c.y)) + SUBPIXELS - 1) >> SUBPIXEL_BITS;
    int32_t right = (MAX(a.x, MAX(b.x, c.x)) - 1) >> SUBPIXEL_BITS;
    int32_t bottom = (MAX(a.y, MAX(b.y, c.y)) - 1) >> SUBPIXEL_BITS;
    return (pixel_rect){(int16_t)MAX(left, 0), (int16_t)MAX(top, 0),
                        (int16_t)MIN(right, target->width - 1),
                        (int16_t)MIN(bottom, target->height - 1)};
}

INLINE void set_up_plane(large_triangle *triangle, snapped_vertex a, snapped_vertex b,
                         snapped_vertex c, int64_t area) {
    double scale = SUBPIXELS / (double)area;
    double to_b = (double)b.depth - a.depth;
    double to_c = (double)c.depth - a.depth;
    triangle->depth = a.depth;
    triangle->origin_x = (double)a.x / SUBPIXELS;
    triangle->origin_y = (double)a.y / SUBPIXELS;
    triangle->slope_x = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) * scale;
    triangle->slope_y = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * scale;
}

static void draw_large_triangle(tile *target, triangle_style style, snapped_vertex a,
                                snapped_vertex b, snapped_vertex c, int32_t primitive) {
    int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
    pixel_rect rect = triangle_rect(target, a, b, c);
    if (area == 0 || area * style.facing < 0 || rect_is_empty(rect)) {
        return;
    }
    large_triangle triangle;
    triangle.left = rect.left & -BLOCK_SIDE;
    triangle.top = rect.top & -BLOCK_SIDE;
    triangle.columns = (rect.right - triangle.left) / BLOCK_SIDE + 1;
    triangle.rows = (rect.bottom - triangle.top) / BLOCK_SIDE + 1;
    triangle.nearest = MAX(a.depth, MAX(b.depth, c.depth));
    snapped_vertex second = area > 0 ? b : c;
    snapped_vertex third = area > 0 ? c : b;
    if (!set_up_edge(&triangle, a, second, &triangle.edges[0]) ||
        !set_up_edge(&triangle, second, third, &triangle.edges[1]) ||
        !set_up_edge(&triangle, third, a, &triangle.edges[2]) ||
        is_hidden(target, rect, triangle.nearest)) {
        return;
    }
    set_up_plane(&triangle, a, b, c, area);
    find_spans(&triangle);
    if (style.mode == WRITE_DEPTH) {
        fill_spans(target, WRITE_DEPTH, &triangle, primitive);
    } else if (style.mode == WRITE_SAMPLE) {
        fill_spans(target, WRITE_SAMPLE, &triangle, primitive);
    } else {
        fill_spans(target, WRITE_SINGLY, &triangle, primitive);
    }
}

// `corners` has a byte for each of the triangle's vertices in the set.
static void clip_and_draw_triangle(tile *target, triangle_style style, const vertex_set *set,
                                   uint32_t corners, int32_t primitive) {
    clip_corner unclipped[3];
    snapped_vertex polygon[CLIP_CORNERS];
    bool whole = true;
    for (int i = 0; i < 3; i++) {
        polygon[i] = vertex_snapped(set, corners >> 8 * i & 63);
        whole &= polygon[i].x != NEEDS_CLIPPING;
    }
    for (int i = 0; i < 3 && !whole; i++) {
        unclipped[i] = (clip_corner){vertex_clip_position(set, corners >> 8 * i & 63),
                                     polygon[i].x != NEEDS_CLIPPING, polygon[i]};
    }
    int count = whole ? 3 : clip_triangle(target, unclipped, polygon);
    for (int i = 2; i < count; i++) {
        draw_large_triangle(target, style, polygon[0], polygon[i - 1], polygon[i], primitive);
    }
}
