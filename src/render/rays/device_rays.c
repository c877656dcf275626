// Rays traced by the device: with queries in a compute shader, or with a ray-tracing pipeline.
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "render/rays/device_trace.h"
#include "render/rays/provider.h"

#include "query.comp.h"
#include "query.comp.samplers.h"
#include "trace.rahit.h"
#include "trace.rahit.samplers.h"
#include "trace.rchit.h"
#include "trace.rgen.h"

struct ray_provider {
    const render_context *context;
    gpu_accelerator *scene;
    ARRAY(gpu_ray_instance) instances;
};

static ray_provider *create(const render_context *context, dio_error *error) {
    ray_provider *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    state->context = context;
    return state;
}

static void destroy(ray_provider *state) {
    gpu_accelerator_free(state->context->device, state->scene);
    ARRAY_FREE(state->instances);
    free(state);
}

static bool build_shape(ray_provider *state, void **shape, const geometry *shapes, uint32_t item) {
    item_triangles run = geometry_item_triangles(shapes, item);
    const Item *shown = &geometry_items(shapes)->host_items[item];
    gpu_triangles triangles = {
        shown->vertices,  sizeof(Vertex),
        run.vertex_count, shown->primitives + 3 * sizeof(uint32_t) * run.first_primitive,
        run.count,        run.posed_by != 0};
    gpu_accelerator *built = *shape;
    bool is_built = gpu_build_triangles(state->context->device, &built, &triangles);
    *shape = built;
    return is_built;
}

static void free_shape(ray_provider *state, void *shape) {
    gpu_accelerator_free(state->context->device, shape);
}

static bool place(ray_provider *state, const ray_instance *instances, uint32_t count) {
    if (!ARRAY_RESIZE(state->instances, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        gpu_ray_instance *placed = &state->instances.at[i];
        *placed = (gpu_ray_instance){.shape = instances[i].shape,
                                     .label = instances[i].item,
                                     .mask = (uint8_t)instances[i].mask,
                                     .is_tested = instances[i].is_tested};
        memcpy(placed->transform, instances[i].transform, sizeof placed->transform);
    }
    gpu *device = state->context->device;
    gpu_accelerator_free(device, state->scene);
    gpu_barrier(device);
    state->scene = gpu_build_instances(device, state->instances.at, count);
    return state->scene != NULL;
}

static bool trace(ray_provider *state, const ray_request *request, dio_error *error) {
    (void)error;
    const render_context *context = state->context;
    const visibility_scene *drawn = request->drawn;
    DeviceTrace arguments = {gpu_accelerator_address(state->scene),
                             gpu_buffer_address(request->queue->buffer),
                             drawn->items->items,
                             drawn->items->extents,
                             drawn->materials,
                             request->offset,
                             request->queue->capacity};
    gpu_barrier(context->device);
    if (context->rays == DIO_RAYS_QUERY) {
        gpu_dispatch(context->device,
                     TEXTURED_SHADER(context, query_comp, request->any_hit, request->cuts_limits),
                     &arguments, sizeof arguments, MIN(divide_up(arguments.capacity, 64), 1024),
                     divide_up(arguments.capacity, 64 * 1024));
    } else {
        gpu_ray_shaders shaders = {GPU_SHADER(trace_rgen, request->any_hit),
                                   TEXTURED_SHADER(context, trace_rahit, request->any_hit),
                                   GPU_SHADER(trace_rchit, false, request->cuts_limits)};
        gpu_trace(context->device, &shaders, &arguments, sizeof arguments, arguments.capacity);
    }
    return true;
}

const provider_calls device_rays = {create, destroy, build_shape, free_shape, place, trace};
