// The host rasteriser: culls, picks detail and draws items into a visibility picture or a shadow
// map, tile by tile, on all cores. The same bytes come out for any number of threads.
#pragma once

#include "base/os/cpu.h"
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

// A pixel's list keeps this many of the nearest see-through fragments.
enum {
    RASTER_LIST_LIMIT = 64
};

// These change only the speed, never a byte, and zero is the fastest.
typedef struct raster_options {
    instruction_set instructions;
    bool without_occlusion;
} raster_options;

// One thread at a time uses a rasteriser. It keeps only scratch memory between draws.
typedef struct raster raster;

// `workers` may be NULL. NULL if memory ran out.
raster *raster_new(pool *workers, raster_options options);
void raster_free(raster *state);

// Where a camera's view goes.
typedef struct raster_picture {
    Sample *samples;
    float *depths;   // May be NULL.
    uint32_t *heads; // With NULL, see-through items are left out.
} raster_picture;

// The draws take views of up to LIMIT_PICTURE_SIDE pixels a side, and are false if memory ran out.
// Of two things at exactly one depth, the lower item is in front, and then the lower primitive.

// If this leaves any fragments, the heads are valid only after raster_write_fragments.
bool raster_draw_camera(raster *state, const raster_scene *scene, const View *view,
                        const raster_picture *picture);

// The see-through fragments of the draw just before. Each list runs from far to near.
uint32_t raster_fragment_count(const raster *state);
void raster_write_fragments(raster *state, Fragment *fragments);

// Redraws the cells whose bytes are set, or all of them with NULL.
bool raster_draw_shadow(raster *state, const raster_scene *scene, const View *view,
                        const uint8_t *stale_cells, uint16_t *texels);
