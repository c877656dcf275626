#include "render/post/resolve.h"

#include "render/dispatch.h"
#include "render/post/passes.h"
#include "resolve.comp.h"

bool resolve_prepare(gpu *device, gpu_buffer **sums, const resolve_request *request,
                     Resolve *prepared) {
    bool accumulates = request->frame_count > 1;
    size_t size = sizeof(vec4) * request->width * request->height;
    if (accumulates && !gpu_buffer_fit(device, sums, size, GPU_MEMORY_DEVICE)) {
        return false;
    }
    *prepared = (Resolve){
        .color = request->frame + 1 == request->frame_count ? request->color : 0,
        .sums = accumulates ? gpu_buffer_address(*sums) : 0,
        .light = request->light,
        .curve = request->curve,
        .frame = request->frame,
        .weight = 1 / (float)request->frame_count,
    };
    return true;
}

bool resolve_record(gpu *device, gpu_buffer **sums, const resolve_request *request,
                    gpu_address light_picture, const Bloom *glow) {
    ResolvePass pass = {.bloom = *glow, .light_picture = light_picture, .width = request->width};
    if (!resolve_prepare(device, sums, request, &pass.resolve)) {
        return false;
    }
    dispatch_rows(device, GPU_SHADER(resolve_comp, 0), &pass, sizeof pass, request->width,
                  request->height);
    return true;
}
