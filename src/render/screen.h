// The last step of a live frame: encoding it for a window, and showing it there.
#pragma once

#include "gpu/swapchain.h"

typedef struct screen_picture {
    gpu_address color; // sRGB bytes with straight alpha.
    gpu_address light; // As dio_frame.light. Only HDR reads it.
    uint32_t width;
    uint32_t height;
} screen_picture;

// A zeroed one has no window.
typedef struct screen {
    gpu_swapchain *chain;
    gpu_swapchain_traits traits;
    gpu_buffer *encoded;
    bool shown; // Whether the window took the last frame.
} screen;

void screen_free(screen *state, gpu *device);

// Records the picture's conversion to what the traits say, over black.
void screen_encode(gpu *device, const screen_picture *from, const gpu_swapchain_traits *traits,
                   gpu_address to);

// Submits the frame and sends the picture to the window, without waiting for the device.
bool screen_show(screen *state, gpu *device, const screen_picture *picture, dio_error *error);
