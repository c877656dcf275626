// Finds what each pixel of a view shows, with the device's rasteriser or the host's. Either way the
// results are in buffers, laid out as portable/visibility.h says.
#pragma once

#include "render/geometry/geometry.h"

typedef struct visibility visibility;

// What is drawn, and what the alpha test reads.
typedef struct visibility_scene {
    const item_table *items;
    gpu_address materials;         // For the device's alpha test.
    raster_alpha_test *alpha_test; // For the host's.
    const void *alpha_context;
    struct sdf_objects *marched; // What is drawn after the items, or NULL.
} visibility_scene;

// Valid until the next camera view is drawn. What does not exist is 0.
typedef struct visibility_picture {
    gpu_address samples;   // Sample[]
    gpu_address depths;    // float[], if they were asked for.
    gpu_address heads;     // uint[], if there may be see-through fragments.
    gpu_address fragments; // Fragment[]
} visibility_picture;

// A shadow map within a buffer of raster_memory, with rows of View.width texels, which is a
// multiple of 64.
typedef struct shadow_target {
    gpu_buffer *buffer;
    size_t offset;
    // A byte for each RASTER_SHADOW_CELL square, set where it must be redrawn; NULL for all. A
    // rasteriser that redraws others sets theirs too, since it leaves only meshes in them.
    uint8_t *stale_cells;
} shadow_target;

// The two rasterisers are two sets of these. Each draw is visible to shaders after a gpu_barrier.
// The host's writes into the buffers at once, so earlier commands that read them must be done.
typedef struct visibility_calls {
    visibility *(*create)(const render_context *context);
    void (*destroy)(visibility *state);
    bool (*draw_camera)(visibility *state, const visibility_scene *drawn, const View *view,
                        bool with_depths, visibility_picture *picture);
    bool (*draw_shadow)(visibility *state, const visibility_scene *drawn, const View *view,
                        const shadow_target *target);
    // After gpu_wait: whether the last camera view had more fragments than there was room for. The
    // room has then been made, and drawing it again gives them all.
    bool (*overflowed)(visibility *state);
} visibility_calls;

extern const visibility_calls host_visibility;
extern const visibility_calls hardware_visibility;
