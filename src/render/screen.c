#include "render/screen.h"

#include "encode.comp.h"
#include "render/dispatch.h"
#include "render/post/passes.h"

void screen_free(screen *state, gpu *device) {
    gpu_swapchain_free(device, state->chain);
    gpu_buffer_free(device, state->encoded);
    *state = (screen){0};
}

void screen_encode(gpu *device, const screen_picture *from, const gpu_swapchain_traits *traits,
                   gpu_address to) {
    EncodePass pass = {from->color, from->light, to, from->width};
    dispatch_rows(device, GPU_SHADER(encode_comp, traits->layout, traits->color_space), &pass,
                  sizeof pass, from->width, from->height);
}

bool screen_show(screen *state, gpu *device, const screen_picture *picture, dio_error *error) {
    size_t pixel_bytes = state->traits.layout == GPU_PIXELS_RGBA16F ? 8 : 4;
    gpu_address encoded =
        gpu_buffer_room(device, &state->encoded, pixel_bytes * picture->width * picture->height);
    if (!encoded) {
        return gpu_explain_failure(device, error);
    }
    screen_encode(device, picture, &state->traits, encoded);
    return gpu_present(device, state->chain, state->encoded, picture->width, picture->height,
                       &state->shown, error);
}
