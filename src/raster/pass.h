// One view being drawn: what binning and every tile share. It does not change meanwhile.
#pragma once

#include "portable/culling.h"
#include "raster/raster.h"

typedef struct raster_pass {
    const raster_scene *scene;
    View view;
    bool mirrored; // The view turns front faces clockwise.
    bool occlusion;
    raster_picture picture; // A camera's.
    uint16_t *texels;       // A light's; NULL for a camera.
    const uint8_t *stale_tiles;
    uint32_t tile_shift; // A tile's side is 1 << tile_shift.
    uint32_t columns;
    uint32_t rows;
} raster_pass;

// Pixels, from the first to the last inclusive.
typedef struct pixel_rect {
    int16_t left, top, right, bottom;
} pixel_rect;

static inline bool rect_is_empty(pixel_rect rect) {
    return rect.left > rect.right || rect.top > rect.bottom;
}

// The pixels whose centres are within visible bounds.
static inline pixel_rect rect_from_bounds(const ScreenBounds *bounds) {
    return (pixel_rect){(int16_t)(bounds->low.x + 0.5f), (int16_t)(bounds->low.y + 0.5f),
                        (int16_t)((int)(bounds->high.x + 0.5f) - 1),
                        (int16_t)((int)(bounds->high.y + 0.5f) - 1)};
}

static inline bool pass_draws_tile(const raster_pass *pass, size_t index) {
    return !pass->stale_tiles || pass->stale_tiles[index];
}

static inline pixel_rect pass_tile_rect(const raster_pass *pass, uint32_t column, uint32_t row) {
    uint32_t shift = pass->tile_shift;
    return (pixel_rect){(int16_t)(column << shift), (int16_t)(row << shift),
                        (int16_t)(MIN((column + 1) << shift, pass->view.width) - 1),
                        (int16_t)(MIN((row + 1) << shift, pass->view.height) - 1)};
}

// An item as the view sees it.
typedef struct placed_item {
    uint32_t index;
    uint32_t flags;
    float margin;
    ItemToClip to_clip;
    vec4 eye; // For cluster_faces_away. It is set by placed_item_find_eye.
} placed_item;

static inline void place_item(const raster_pass *pass, uint32_t index, placed_item *placed) {
    const ItemExtent *extent = &pass->scene->extents[index];
    placed->index = index;
    placed->flags = extent->flags;
    placed->margin = item_margin(extent);
    placed->to_clip = item_to_clip(&pass->view, &pass->scene->items[index]);
}

static inline void placed_item_find_eye(const raster_pass *pass, placed_item *placed) {
    bool one_sided = item_is_one_sided(placed->flags, pass->texels != NULL);
    placed->eye = one_sided ? item_eye(&pass->view, &pass->scene->items[placed->index]) : (vec4){0};
}

// Where some of an item may show.
typedef struct footprint {
    pixel_rect rect;
    float nearest;
} footprint;

// False if the volume covers no pixel.
static inline bool volume_footprint(const raster_pass *pass, const placed_item *placed,
                                    Volume volume, footprint *found) {
    ScreenBounds bounds = volume_bounds(&pass->view, &placed->to_clip, volume, placed->margin);
    if (!bounds.visible) {
        return false;
    }
    *found = (footprint){rect_from_bounds(&bounds), bounds.nearest};
    return !rect_is_empty(found->rect);
}

static inline bool cluster_footprint(const raster_pass *pass, const placed_item *placed,
                                     const ClusterBounds *cluster, footprint *found) {
    return !cluster_faces_away(cluster, placed->eye) &&
           volume_footprint(pass, placed, cluster_volume(cluster), found);
}
