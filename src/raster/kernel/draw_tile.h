// Draws one tile from near to far, skipping the items and clusters that are hidden by then. This
// folder is compiled once for each instruction set, and every one does the same arithmetic.
#pragma once

#include "raster/kernel/planes.h"
#include "raster/kernel/quads.h"

enum {
    // The bounds of a smaller item's clusters seldom rule out enough to pay for themselves.
    SMALL_ITEM_SIDE = 40,
    // A shape with no more is mostly one that many items share, and is in the cache already.
    FEW_CLUSTERS = 8,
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

static void draw_cluster(tile *target, triangle_style style, const raster_geometry *geometry,
                         const Cluster *cluster) {
    const uint32_t *corners = geometry->corners + cluster->first_primitive;
    target->cluster = cluster;
    vertex_set set;
    transform_vertices(target, geometry, &set);
    snap_vertices(target, &set, cluster->vertex_count);
    if (target->item.flags & (ITEM_LINES | ITEM_POINTS)) {
        draw_quads(target, style, &set, corners);
    } else {
        int32_t kept[TRIANGLE_SLOTS];
        uint32_t count =
            cull_triangles(target, style, &set, corners, cluster->primitive_count, kept);
        draw_triangles(target, style, &set, kept, count);
    }
}

// A large mesh's clusters come in an order that the processor cannot foresee.
static void prefetch_cluster(const raster_geometry *geometry, const Cluster *cluster) {
    const uint32_t *indices = geometry->cluster_vertices + cluster->first_vertex;
    for (uint32_t i = 0; i < cluster->vertex_count; i++) {
        __builtin_prefetch(&geometry->vertices[indices[i]]);
    }
    for (uint32_t i = 0; i < cluster->primitive_count; i += 16) {
        __builtin_prefetch(&geometry->corners[cluster->first_primitive + i]);
    }
}

// Each of the next three entries gets one step further along the way to its vertices.
static void prefetch_entries(const raster_geometry *geometry, const bin_entry *entry,
                             const bin_entry *end) {
    if (end - entry > 3 && entry[3].item == entry->item) {
        __builtin_prefetch(&geometry->clusters[entry[3].first_cluster]);
    }
    if (end - entry > 2 && entry[2].item == entry->item) {
        const Cluster *cluster = &geometry->clusters[entry[2].first_cluster];
        for (uint32_t i = 0; i < cluster->vertex_count; i += 16) {
            __builtin_prefetch(&geometry->cluster_vertices[cluster->first_vertex + i]);
        }
    }
    if (end - entry > 1 && entry[1].item == entry->item) {
        prefetch_cluster(geometry, &geometry->clusters[entry[1].first_cluster]);
    }
}

static bool cluster_may_show(tile *target, const ClusterBounds *bounds, bool item_is_small) {
    if (item_is_small) {
        return !cluster_faces_away(bounds, target->item.eye);
    }
    footprint place;
    return cluster_footprint(target->pass, &target->item, bounds, &place) &&
           may_show(target, place);
}

static void draw_whole_item(tile *target, const raster_geometry *geometry, const bin_entry *entry) {
    triangle_style style = item_style(target);
    placed_item_find_eye(target->pass, &target->item);
    pixel_rect rect = entry->place.rect;
    bool is_small = MAX(rect.right - rect.left, rect.bottom - rect.top) < SMALL_ITEM_SIDE;
    // Drawing stays one cluster behind culling, which gives the vertices time to arrive.
    const Cluster *waiting = NULL;
    for (uint32_t i = entry->first_cluster; i < entry->first_cluster + entry->cluster_count; i++) {
        if (!cluster_may_show(target, &geometry->cluster_bounds[i], is_small)) {
            continue;
        }
        if (entry->cluster_count > FEW_CLUSTERS) {
            prefetch_cluster(geometry, &geometry->clusters[i]);
        }
        if (waiting) {
            draw_cluster(target, style, geometry, waiting);
        }
        waiting = &geometry->clusters[i];
    }
    if (waiting) {
        draw_cluster(target, style, geometry, waiting);
    }
}

static void draw_entries(tile *target, const bin_entry *entry, const bin_entry *end) {
    target->item.index = UINT32_MAX;
    for (; entry < end; entry++) {
        if (!may_show(target, entry->place)) {
            continue;
        }
        const raster_geometry *geometry = &target->pass->scene->geometry[entry->item];
        if (entry->item != target->item.index) {
            place_item(target->pass, entry->item, &target->item);
        }
        if (entry->cluster_count > 1) {
            draw_whole_item(target, geometry, entry);
            continue;
        }
        prefetch_entries(geometry, entry, end);
        draw_cluster(target, item_style(target), geometry,
                     &geometry->clusters[entry->first_cluster]);
    }
}

static void draw_tile(tile *target, const bin_entry *entries, size_t count) {
    if (count == 0) {
        write_nothing(target);
        return;
    }
    size_t opaque_count = count;
    while (opaque_count > 0 && (entries[opaque_count - 1].order & BIN_SEE_THROUGH)) {
        opaque_count--;
    }
    clear_planes(target);
    draw_entries(target, entries, entries + opaque_count);
    write_planes(target);
    if (opaque_count < count) {
        lists_begin(target);
        draw_entries(target, entries + opaque_count, entries + count);
    }
}
