#include "render/post/occlusion.h"

#include <stdlib.h>

#include "occlusion.comp.h"
#include "render/post/depth_picture.h"
#include "render/post/dispatch.h"

struct occlusion {
    gpu *device;
    gpu_buffer *texels; // The filtered picture, then the noisy one.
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

bool occlusion_record(occlusion *state, const occlusion_request *request, Occlusion *recorded) {
    DepthPicture picture = depth_picture_of(request->camera, request->depths);
    // The last pixels have texels on both sides too.
    uint32_t columns = divide_up(picture.width, 2) + 1;
    uint32_t rows = divide_up(picture.height, 2) + 1;
    size_t size = sizeof(uint32_t) * columns * rows;
    if (!gpu_buffer_fit(state->device, &state->texels, 2 * size, GPU_MEMORY_DEVICE)) {
        return false;
    }
    *recorded = (Occlusion){
        .texels = gpu_buffer_address(state->texels),
        .stride = columns,
        .pixel_size = picture.orthographic ? picture.step.y : 0,
        .pixel_growth = picture.orthographic ? 0 : picture.step.y,
    };
    OcclusionPass pass = {
        .picture = picture,
        .filtered = *recorded,
        .noisy = recorded->texels + size,
        .rows = rows,
        .jitter = jitter_for(request->seed),
        .radius = request->radius,
    };
    for (; pass.stage <= OCCLUSION_FILTER; pass.stage++) {
        post_dispatch(state->device, GPU_SHADER(occlusion_comp, 0), &pass, sizeof pass, columns,
                      rows);
    }
    return true;
}
