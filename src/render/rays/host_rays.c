// Rays traced by Embree, through the geometry that the host rasteriser reads.
#include "render/rays/provider.h"

#ifdef EMBREE_SONAME

#include <stdlib.h>

#include "base/error.h"
#include "trace/tracer.h"

struct ray_provider {
    gpu *device;
    tracer *embree;
};

static ray_provider *create(const render_context *context, dio_error *error) {
    ray_provider *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *state = (ray_provider){context->device, tracer_new(context->workers, error)};
    if (!state->embree) {
        free(state);
        return NULL;
    }
    return state;
}

static void destroy(ray_provider *state) {
    tracer_free(state->embree);
    free(state);
}

static bool build_shape(ray_provider *state, void **shape, const geometry *shapes, uint32_t item) {
    item_triangles run = geometry_item_triangles(shapes, item);
    item_arrays arrays = geometry_item_arrays(shapes, item);
    tracer_triangles triangles = {arrays.vertices, run.vertex_count,
                                  arrays.primitives + 3 * (size_t)run.first_primitive, run.count,
                                  run.posed_by != 0 || run.generation != 0};
    tracer_shape *built = *shape;
    bool is_built = tracer_build_shape(state->embree, &built, &triangles);
    *shape = built;
    return is_built;
}

static void free_shape(ray_provider *state, void *shape) {
    (void)state;
    tracer_free_shape(shape);
}

static bool place(ray_provider *state, const ray_instance *instances, uint32_t count) {
    bool placed = tracer_begin_scene(state->embree);
    for (uint32_t i = 0; placed && i < count; i++) {
        const ray_instance *given = &instances[i];
        placed = tracer_add_instance(state->embree,
                                     &(tracer_instance){given->transform, given->shape, given->item,
                                                        given->first_primitive, given->mask,
                                                        given->is_tested});
    }
    return placed && tracer_end_scene(state->embree);
}

static bool test_alpha(const void *context, Sample hit, vec2 weights) {
    const ray_request *request = context;
    const visibility_scene *drawn = request->drawn;
    raster_alpha_query query = {hit.item - 1, hit.primitive, 1, {{weights.x}, {weights.y}}};
    return !ray_takes_alpha_test(drawn->items->host_extents[query.item].flags, request->any_hit) ||
           drawn->alpha_test(drawn->alpha_context, &query) != 0;
}

static bool trace(ray_provider *state, const ray_request *request, dio_error *error) {
    if (!gpu_wait(state->device, error)) {
        return false;
    }
    RayQueueHeader *header = gpu_buffer_mapped(request->queue->buffer);
    TracedRay *rays = (TracedRay *)(header + 1);
    tracer_trace(state->embree, &(tracer_job){rays, (Sample *)(rays + request->queue->capacity),
                                              header->count, request->offset, request->any_hit,
                                              test_alpha, request, request->cuts_limits});
    return true;
}

const provider_calls host_rays = {create, destroy, build_shape, free_shape, place, trace};

#endif
