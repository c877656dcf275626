#include "render/post/adjust.h"

#include "adjust.comp.h"
#include "render/dispatch.h"
#include "render/post/passes.h"

bool adjust_is_needed(const dio_camera *camera, const dio_effects *effects) {
    const float *viewport = camera->viewport;
    return viewport[0] != 0 || viewport[1] != 0 || viewport[2] != 1 || viewport[3] != 1 ||
           camera_has_blocks(camera) || effects->gamma != 1 || effects->contrast != 1 ||
           effects->brightness != 0;
}

void adjust_record(gpu *device, const dio_camera *camera, const dio_effects *effects,
                   const lens *optics, gpu_address color) {
    vec4 viewport = camera_viewport(camera, optics->width, optics->height);
    AdjustPass pass = {.color = color,
                       .viewport = viewport,
                       .width = optics->width,
                       .exponent = 1 / effects->gamma,
                       .contrast = effects->contrast,
                       .brightness = effects->brightness};
    dispatch_rows(device, GPU_SHADER(adjust_comp, 0), &pass, sizeof pass, optics->width,
                  optics->height);
    if (camera_has_blocks(camera)) {
        pass.block = (vec2){MAX((viewport.z - viewport.x) / (float)camera->blocks[0], 1),
                            MAX((viewport.w - viewport.y) / (float)camera->blocks[1], 1)};
        dispatch_rows(device, GPU_SHADER(adjust_comp, 0), &pass, sizeof pass, optics->width,
                      optics->height);
    }
}
