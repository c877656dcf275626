// The host rasteriser: culls, picks detail and draws items into a visibility picture or a shadow
// map, tile by tile, on all cores. The same bytes come out for any number of threads.
#pragma once

#include "base/pool.h"
#include "portable/geometry.h"
#include "portable/view.h"
#include "portable/visibility.h"

// An item's geometry in the host's memory. Clusters, their bounds and primitives are the mesh's
// whole arrays.
typedef struct raster_geometry {
    const Shape *shape;
    const Cluster *clusters;
    const ClusterBounds *cluster_bounds;
    const Vertex *vertices;
    const uint32_t *cluster_vertices; // Indices into `vertices`, from Cluster.first_vertex.
    const uint32_t *corners; // For each primitive, three bytes that index its cluster's vertices.
} raster_geometry;

enum {
    RASTER_ALPHA_BATCH = 16
};

// Places on one primitive, as the perspective-correct weights of its second and third vertices.
typedef struct raster_alpha_query {
    uint32_t item;
    uint32_t primitive;
    uint32_t wanted; // A bit for each place that holds a pixel.
    float weights[2][RASTER_ALPHA_BATCH];
    vec2 weights_dx; // How they change from one pixel to the next, about there.
    vec2 weights_dy;
} raster_alpha_query;

// Gives the bits of `wanted` whose places pass. It is called from all threads at once.
typedef uint32_t raster_alpha_test(const void *context, const raster_alpha_query *query);

typedef struct raster_scene {
    uint32_t item_count;
    const Item *items;
    const ItemExtent *extents;
    const raster_geometry *geometry;
    raster_alpha_test *alpha_test;
    const void *alpha_context;
} raster_scene;

// A shadow map is redrawn in square cells of this side, named by bytes in rows from the top.
enum {
    RASTER_SHADOW_CELL = 128
};
