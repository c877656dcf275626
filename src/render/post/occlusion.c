#include "render/post/occlusion.h"

#include <stdlib.h>

#include "occlusion.comp.h"
#include "render/dispatch.h"
#include "render/post/depth_picture.h"
#include "render/post/passes.h"

struct occlusion {
    gpu *device;
    gpu_buffer *texels; // The filtered picture, the noisy one, then two of what was lit.
};

occlusion *occlusion_new(const render_context *context) {
    occlusion *state = calloc(1, sizeof *state);
    if (state) {
        state->device = context->device;
    }
    return state;
}

void occlusion_free(occlusion *state) {
    if (state) {
        gpu_buffer_free(state->device, state->texels);
        free(state);
    }
}

// Roberts' R2 sequence: the first points, however many, are evenly spread.
static vec2 jitter_for(uint32_t seed) {
    return (vec2){(float)fmod(0.5 + seed * 0.7548776662, 1),
                  (float)fmod(0.5 + seed * 0.5698402910, 1)};
}

static gpu_address describe_light(gpu *device, const occlusion_request *request) {
    if (!request->surroundings || !request->surroundings->levels) {
        return 0;
    }
    const Rays *rays = &request->camera->rays;
    const View *view = &request->camera->view;
    OccludedLight light = {
        .environment = *request->surroundings,
        .right = vec3_normalize(view->orthographic ? rays->origin_dx : rays->direction_dx),
        .down = vec3_normalize(view->orthographic ? rays->origin_dy : rays->direction_dy),
        .ahead = view->forward,
    };
    return gpu_scratch_copy(device, &light, sizeof light);
}

bool occlusion_record(occlusion *state, const occlusion_request *request, Occlusion *recorded) {
    DepthPicture picture = depth_picture_of(request->camera, request->depths);
    // The last pixels have texels on both sides too.
    uint32_t columns = divide_up(picture.width, 2) + 1;
    uint32_t rows = divide_up(picture.height, 2) + 1;
    size_t size = sizeof(uint64_t) * columns * rows;
    bool bounces = request->frame_count > 1;
    if (!gpu_buffer_fit(state->device, &state->texels, (bounces ? 4 : 2) * size,
                        GPU_MEMORY_DEVICE)) {
        return false;
    }
    gpu_address texels = gpu_buffer_address(state->texels);
    uint32_t frame = request->seed;
    *recorded = (Occlusion){
        .texels = texels,
        .lit_before = bounces && frame > 0 ? texels + (3 - frame % 2) * size : 0,
        .lit = frame + 1 < request->frame_count ? texels + (2 + frame % 2) * size : 0,
        .stride = columns,
        .pixel_size = picture.orthographic ? picture.step.y : 0,
        .pixel_growth = picture.orthographic ? 0 : picture.step.y,
        .radius = request->radius,
        .jitter = jitter_for(frame),
    };
    OcclusionPass pass = {
        .picture = picture,
        .filtered = *recorded,
        .noisy = texels + size,
        .light = describe_light(state->device, request),
        .rows = rows,
    };
    for (; pass.stage <= OCCLUSION_FILTER; pass.stage++) {
        dispatch_rows(state->device, GPU_SHADER(occlusion_comp, pass.light != 0), &pass,
                      sizeof pass, columns, rows);
    }
    return true;
}
