#include "render/post/occlusion.h"

#include "occlusion.comp.h"
#include "render/dispatch.h"
#include "render/post/depth_picture.h"
#include "render/post/passes.h"

// Roberts' R2 sequence: the first points, however many, are evenly spread.
static vec2 jitter_for(uint32_t frame) {
    return (vec2){(float)fmod(0.5 + frame * 0.7548776662, 1),
                  (float)fmod(0.5 + frame * 0.5698402910, 1)};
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

bool occlusion_record(gpu *device, gpu_buffer **room, const occlusion_request *request,
                      Occlusion *recorded) {
    DepthPicture picture = depth_picture_of(request->camera, request->depths);
    // The last pixels have texels on both sides too.
    uint32_t columns = divide_up(picture.width, 2) + 1;
    uint32_t rows = divide_up(picture.height, 2) + 1;
    size_t size = sizeof(uint64_t) * columns * rows;
    bool bounces = request->frame_count > 1;
    // The filtered picture, the noisy one, then two of what was lit.
    gpu_address texels = gpu_buffer_room(device, room, (bounces ? 4 : 2) * size);
    if (!texels) {
        return false;
    }
    uint32_t frame = request->frame;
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
        .light = describe_light(device, request),
        .rows = rows,
    };
    for (; pass.stage <= OCCLUSION_FILTER; pass.stage++) {
        dispatch_rows(device, GPU_SHADER(occlusion_comp, pass.light != 0), &pass, sizeof pass,
                      columns, rows);
    }
    return true;
}
