#include "render/post/screen.h"

#include "render/dispatch.h"
#include "render/post/screen_pass.h"
#include "screen.comp.h"

static bool has_blocks(const dio_camera *camera) {
    return camera->blocks[0] > 0 && camera->blocks[1] > 0;
}

bool screen_is_plain(const dio_camera *camera, const dio_effects *effects) {
    const float *viewport = camera->viewport;
    return viewport[0] == 0 && viewport[1] == 0 && viewport[2] == 1 && viewport[3] == 1 &&
           !has_blocks(camera) && effects->gamma == 1 && effects->contrast == 1 &&
           effects->brightness == 0;
}

void screen_record(gpu *device, const dio_camera *camera, const dio_effects *effects,
                   const lens *optics, gpu_address color) {
    vec4 viewport = camera_viewport(camera, optics->width, optics->height);
    ScreenPass pass = {.color = color,
                       .viewport = viewport,
                       .width = optics->width,
                       .exponent = 1 / effects->gamma,
                       .contrast = effects->contrast,
                       .brightness = effects->brightness};
    dispatch_rows(device, GPU_SHADER(screen_comp, 0), &pass, sizeof pass, optics->width,
                  optics->height);
    if (has_blocks(camera)) {
        pass.block = (vec2){MAX((viewport.z - viewport.x) / (float)camera->blocks[0], 1),
                            MAX((viewport.w - viewport.y) / (float)camera->blocks[1], 1)};
        dispatch_rows(device, GPU_SHADER(screen_comp, 0), &pass, sizeof pass, optics->width,
                      optics->height);
    }
}
