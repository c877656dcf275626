#include "render/screen.h"

#include "encode.comp.h"
#include "enlarge.comp.h"
#include "render/dispatch.h"
#include "render/post/passes.h"

#define SAME_NUMBER(a, b) _Static_assert((unsigned)(a) == (unsigned)(b), "the shader takes " #b)
SAME_NUMBER(ENCODE_BGRA8, GPU_PIXELS_BGRA8);
SAME_NUMBER(ENCODE_RGB10, GPU_PIXELS_RGB10);
SAME_NUMBER(ENCODE_RGBA16F, GPU_PIXELS_RGBA16F);
SAME_NUMBER(ENCODE_P3, DIO_COLOR_DISPLAY_P3);
SAME_NUMBER(ENCODE_HDR, DIO_COLOR_HDR);

void screen_free(screen *state, gpu *device) {
    gpu_swapchain_free(device, state->chain);
    gpu_buffer_free(device, state->small);
    gpu_buffer_free(device, state->encoded);
    *state = (screen){0};
}

gpu_address screen_small_picture(screen *state, gpu *device, uint32_t width, uint32_t height) {
    gpu_buffer_fit(device, &state->small, sizeof(uint32_t) * width * height, GPU_MEMORY_DEVICE);
    return gpu_buffer_address(state->small);
}

dio_camera screen_shrink_camera(const dio_camera *camera, const screen_picture *full,
                                const screen_picture *small) {
    dio_camera shrunk = *camera;
    const float scales[] = {(float)small->width / (float)full->width,
                            (float)small->height / (float)full->height};
    for (int axis = 0; axis < 2; axis++) {
        shrunk.intrinsics[axis] *= scales[axis];
        shrunk.intrinsics[2 + axis] = (camera->intrinsics[2 + axis] + 0.5f) * scales[axis] - 0.5f;
    }
    if (camera->projection != DIO_PROJECTION_PINHOLE) {
        shrunk.pixel_aspect *= scales[1] / scales[0]; // The sides are rounded apart.
    }
    return shrunk;
}

void screen_enlarge(gpu *device, const screen_picture *from, const screen_picture *to) {
    EnlargePass pass = {from->color, to->color, from->width, from->height, to->width, to->height};
    dispatch_rows(device, GPU_SHADER(enlarge_comp, 0), &pass, sizeof pass, to->width, to->height);
}

void screen_encode(gpu *device, const screen_picture *from, const gpu_swapchain_traits *traits,
                   gpu_address to) {
    EncodePass pass = {from->color, from->light, to, from->width};
    dispatch_rows(device, GPU_SHADER(encode_comp, traits->layout, traits->color_space), &pass,
                  sizeof pass, from->width, from->height);
}

bool screen_show(screen *state, gpu *device, const screen_picture *picture, dio_error *error) {
    size_t pixel_bytes = state->traits.layout == GPU_PIXELS_RGBA16F ? 8 : 4;
    if (!gpu_buffer_fit(device, &state->encoded, pixel_bytes * picture->width * picture->height,
                        GPU_MEMORY_DEVICE)) {
        return gpu_explain_failure(device, error);
    }
    screen_encode(device, picture, &state->traits, gpu_buffer_address(state->encoded));
    return gpu_present(device, state->chain, state->encoded, picture->width, picture->height,
                       &state->shown, error);
}
