// Draws one tile from near to far, skipping the items and clusters that are hidden by then. This
// folder is compiled once for each instruction set, and every one does the same arithmetic.
#pragma once

#include "raster/kernel/planes.h"
#include "raster/kernel/triangles.h"

enum {
    // The bounds of a smaller item's clusters seldom rule out enough to pay for themselves.
    SMALL_ITEM_SIDE = 40
};

static triangle_style item_style(const tile *target) {
    const raster_pass *pass = target->pass;
    uint32_t flags = target->item.flags;
    bool is_shadow = pass->texels != NULL;
    triangle_style style = {is_shadow ? WRITE_DEPTH : WRITE_SAMPLE};
    if (flags & (ITEM_MASKED | ITEM_SEE_THROUGH)) {
        style.mode = WRITE_SINGLY;
    }
    if (item_is_one_sided(flags, is_shadow)) {
        style.facing = ((flags & ITEM_MIRRORED) != 0) != pass->mirrored ? 1 : -1;
    }
    return style;
}

// Draws lines or points, whose ends are in `ends`, as two triangles each.
static void draw_quads(tile *target, triangle_style style, const vertex_set *ends,
                       const uint32_t *corners) {
    enum {
        QUADS = CLUSTER_VERTICES / 4
    };
    const Cluster *cluster = target->cluster;
    float pixel_width = target->pass->scene->extents[target->item.index].pixel_width;
    uint32_t quad_corners[2 * QUADS];
    for (uint32_t i = 0; i < 2 * QUADS; i++) {
        quad_corners[i] = (i & 1 ? 0x030102 : 0x020100) + i / 2 * 0x040404;
    }
    vertex_set set = {0};
    for (uint32_t first = 0; first < cluster->primitive_count; first += QUADS) {
        uint32_t count = MIN(cluster->primitive_count - first, QUADS);
        for (uint32_t i = 0; i < count; i++) {
            vec4 a = vertex_clip_position(ends, corners[first + i] & 63);
            vec4 b = vertex_clip_position(ends, corners[first + i] >> 8 & 63);
            UNROLLED for (uint32_t corner = 0; corner < 4; corner++) {
                vec4 place = quad_corner(&target->pass->view, a, b, pixel_width, corner);
                set.clip[0][4 * i + corner] = place.x;
                set.clip[1][4 * i + corner] = place.y;
                set.clip[2][4 * i + corner] = place.z;
                set.clip[3][4 * i + corner] = place.w;
            }
        }
        snap_vertices(target, &set, 4 * count);
        triangle_list list = {quad_corners, 2 * count, (int32_t)(cluster->first_primitive + first),
                              1};
        draw_triangles(target, style, &set, &list);
    }
}

static void draw_cluster(tile *target, triangle_style style, const raster_geometry *geometry,
                         const Cluster *cluster) {
    const uint32_t *corners = geometry->corners + cluster->first_primitive;
    target->cluster = cluster;
    vertex_set set;
    transform_vertices(target, geometry, &set);
    if (target->item.flags & (ITEM_LINES | ITEM_POINTS)) {
        draw_quads(target, style, &set, corners);
        return;
    }
    snap_vertices(target, &set, cluster->vertex_count);
    triangle_list list = {corners, cluster->primitive_count, (int32_t)cluster->first_primitive};
    draw_triangles(target, style, &set, &list);
}

static void draw_entry(tile *target, const bin_entry *entry) {
    if (!may_show(target, entry->place)) {
        return;
    }
    const raster_geometry *geometry = &target->pass->scene->geometry[entry->item];
    place_item(target->pass, entry->item, &target->item);
    triangle_style style = item_style(target);
    if (entry->cluster_count == 1) {
        draw_cluster(target, style, geometry, &geometry->clusters[entry->first_cluster]);
        return;
    }
    placed_item_find_eye(target->pass, &target->item);
    pixel_rect rect = entry->place.rect;
    bool is_small = MAX(rect.right - rect.left, rect.bottom - rect.top) < SMALL_ITEM_SIDE;
    for (uint32_t i = entry->first_cluster; i < entry->first_cluster + entry->cluster_count; i++) {
        const ClusterBounds *bounds = &geometry->cluster_bounds[i];
        footprint place;
        if (is_small ? !cluster_faces_away(bounds, target->item.eye)
                     : cluster_footprint(target->pass, &target->item, bounds, &place) &&
                           may_show(target, place)) {
            draw_cluster(target, style, geometry, &geometry->clusters[i]);
        }
    }
}

static void draw_tile(tile *target, const bin_entry *entries, size_t count) {
    if (count == 0) {
        write_nothing(target);
        return;
    }
    clear_planes(target);
    size_t next = 0;
    for (; next < count && !(entries[next].order & BIN_SEE_THROUGH); next++) {
        draw_entry(target, &entries[next]);
    }
    write_planes(target);
    if (next < count) {
        lists_begin(target);
    }
    for (; next < count; next++) {
        draw_entry(target, &entries[next]);
    }
}
