// Visibility by the host's rasteriser, which writes straight into mapped buffers.
#include <stdlib.h>

#include "render/visibility/visibility.h"

struct visibility {
    gpu *device;
    raster *rasteriser;
    gpu_buffer *samples;
    gpu_buffer *depths;
    gpu_buffer *heads;
    gpu_buffer *fragments;
};

static void destroy(visibility *state) {
    if (!state) {
        return;
    }
    gpu_buffer_free(state->device, state->samples);
    gpu_buffer_free(state->device, state->depths);
    gpu_buffer_free(state->device, state->heads);
    gpu_buffer_free(state->device, state->fragments);
    raster_free(state->rasteriser);
    free(state);
}

static visibility *create(const render_context *context) {
    visibility *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->device = context->device;
    state->rasteriser = raster_new(context->workers, (raster_options){0});
    if (!state->rasteriser) {
        destroy(state);
        return NULL;
    }
    return state;
}

static raster_scene host_scene(const visibility_scene *drawn) {
    return (raster_scene){
        .item_count = drawn->items->count,
        .items = drawn->items->host_items,
        .extents = drawn->items->host_extents,
        .geometry = drawn->items->host_geometry,
        .alpha_test = drawn->alpha_test,
        .alpha_context = drawn->alpha_context,
    };
}

static bool fit(visibility *state, gpu_buffer **buffer, size_t size) {
    return gpu_buffer_fit(state->device, buffer, size, GPU_MEMORY_SHARED);
}

static bool draw_camera(visibility *state, const visibility_scene *drawn, const View *view,
                        bool with_depths, visibility_picture *picture) {
    size_t pixels = (size_t)view->width * view->height;
    bool with_lists = drawn->items->flags & ITEM_SEE_THROUGH;
    if (!fit(state, &state->samples, pixels * sizeof(Sample)) ||
        (with_depths && !fit(state, &state->depths, pixels * sizeof(float))) ||
        (with_lists && !fit(state, &state->heads, pixels * sizeof(uint32_t)))) {
        return false;
    }
    const gpu_buffer *depths = with_depths ? state->depths : NULL;
    const gpu_buffer *heads = with_lists ? state->heads : NULL;
    raster_scene source = host_scene(drawn);
    raster_picture mapped = {gpu_buffer_mapped(state->samples), gpu_buffer_mapped(depths),
                             gpu_buffer_mapped(heads)};
    if (!raster_draw_camera(state->rasteriser, &source, view, &mapped)) {
        return false;
    }
    *picture = (visibility_picture){gpu_buffer_address(state->samples), gpu_buffer_address(depths)};

    size_t fragment_count = raster_fragment_count(state->rasteriser);
    if (fragment_count > 0) {
        if (!fit(state, &state->fragments, fragment_count * sizeof(Fragment))) {
            return false;
        }
        raster_write_fragments(state->rasteriser, gpu_buffer_mapped(state->fragments));
        picture->heads = gpu_buffer_address(heads);
        picture->fragments = gpu_buffer_address(state->fragments);
    }
    return true;
}

static bool draw_shadow(visibility *state, const visibility_scene *drawn, const View *view,
                        const shadow_target *target) {
    raster_scene source = host_scene(drawn);
    void *texels = (char *)gpu_buffer_mapped(target->buffer) + target->offset;
    return raster_draw_shadow(state->rasteriser, &source, view, target->stale_cells, texels);
}

// The fragments are counted before their buffer is fitted.
static bool overflowed(visibility *state) {
    (void)state;
    return false;
}

const visibility_calls host_visibility = {create, destroy, draw_camera, draw_shadow, overflowed};
