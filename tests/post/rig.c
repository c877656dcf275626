#include "post/rig.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

typedef struct rig {
    render_context context; // First, so that each stands for the other.
    ARRAY(gpu_buffer *) buffers;
} rig;

int rig_open(void **state) {
    rig *opened = calloc(1, sizeof *opened);
    assert_non_null(opened);
    dio_error error;
    opened->context.device = gpu_open(NULL, &opened->context.log, &error);
    assert_ok(opened->context.device, error);
    opened->context.workers = pool_new(0);
    *state = opened;
    return 0;
}

int rig_close(void **state) {
    rig *opened = *state;
    for (size_t i = 0; i < opened->buffers.count; i++) {
        gpu_buffer_free(opened->context.device, opened->buffers.at[i]);
    }
    ARRAY_FREE(opened->buffers);
    gpu_close(opened->context.device);
    pool_free(opened->context.workers);
    free(opened);
    return 0;
}

gpu_scratch rig_memory(const render_context *context, size_t size) {
    rig *opened = (rig *)context;
    gpu_buffer *buffer = gpu_buffer_new(context->device, size, GPU_MEMORY_SHARED);
    assert_non_null(buffer);
    assert_true(ARRAY_PUSH(opened->buffers, buffer));
    return (gpu_scratch){memset(gpu_buffer_mapped(buffer), 0, size), gpu_buffer_address(buffer)};
}

void rig_wait(const render_context *context) {
    dio_error error;
    assert_ok(gpu_wait(context->device, &error), error);
}

Camera rig_camera(uint32_t width, uint32_t height, bool orthographic) {
    float step = 1 / (float)height;
    vec3 corner = {-0.5f * (float)width * step, 0.5f, 0};
    Camera camera = {.view = {.width = width, .height = height, .orthographic = orthographic}};
    if (orthographic) {
        camera.rays = (Rays){.origin_corner = corner,
                             .origin_dx = {step, 0, 0},
                             .origin_dy = {0, -step, 0},
                             .direction_corner = {0, 0, -1},
                             .depth_scale = -20,
                             .depth_offset = 20};
    } else {
        camera.rays = (Rays){.direction_corner = {corner.x, corner.y, -1},
                             .direction_dx = {step, 0, 0},
                             .direction_dy = {0, -step, 0},
                             .depth_scale = 0.1f};
    }
    return camera;
}

rig_ray rig_ray_through(const Camera *camera, float x, float y) {
    const Rays *rays = &camera->rays;
    vec3 shift = vec3_add(vec3_scale(rays->origin_dx, x), vec3_scale(rays->origin_dy, y));
    vec3 turn = vec3_add(vec3_scale(rays->direction_dx, x), vec3_scale(rays->direction_dy, y));
    return (rig_ray){vec3_add(rays->origin_corner, shift), vec3_add(rays->direction_corner, turn)};
}

float rig_stored_depth(const Camera *camera, float metres) {
    if (metres == 0) {
        return 0;
    }
    return camera->view.orthographic
               ? (metres - camera->rays.depth_offset) / camera->rays.depth_scale
               : camera->rays.depth_scale / metres;
}
