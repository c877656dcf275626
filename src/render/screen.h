// The last steps of a live frame: enlarging one that was drawn small, and encoding it for a window.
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
    gpu_buffer *small;
    gpu_buffer *encoded;
    bool shown; // Whether the window took the last frame.
} screen;

void screen_free(screen *state, gpu *device);

// Where to draw a picture that is to be enlarged; 0 if memory ran out.
gpu_address screen_small_picture(screen *state, gpu *device, uint32_t width, uint32_t height);

// The camera that sees in the small picture what this one sees in the full one.
dio_camera screen_shrink_camera(const dio_camera *camera, const screen_picture *full,
                                const screen_picture *small);

// Records a bilinear stretch of one picture's colour over the other's.
void screen_enlarge(gpu *device, const screen_picture *from, const screen_picture *to);

// Records the picture's conversion to what the traits say, over black.
void screen_encode(gpu *device, const screen_picture *from, const gpu_swapchain_traits *traits,
                   gpu_address to);

// Submits the frame and sends the picture to the window, without waiting for the device.
bool screen_show(screen *state, gpu *device, const screen_picture *picture, dio_error *error);
