// Showing a buffer in a window without reading it back.
#pragma once

#include "base/os/native_window.h"
#include "gpu/gpu.h"

typedef struct gpu_swapchain gpu_swapchain;

// How the window wants its pixels.
typedef enum gpu_pixel_layout {
    GPU_PIXELS_RGBA8,
    GPU_PIXELS_BGRA8,
    GPU_PIXELS_RGB10, // Ten bits each, red lowest. With DIO_COLOR_HDR, BT.2020 under the PQ curve.
    GPU_PIXELS_RGBA16F, // Linear, with sRGB's primaries; 1 is 80 candela a square metre.
} gpu_pixel_layout;

// What came of the wishes.
typedef struct gpu_swapchain_traits {
    gpu_pixel_layout layout;
    dio_color_space color_space;
    dio_vsync vsync;
} gpu_swapchain_traits;

// As gpu_open, with whatever the driver has for windows switched on.
gpu *gpu_open_for_windows(const char *wanted, const dio_log *log, dio_error *error);

// NULL if the device cannot present to that window, which is no failure of the device.
gpu_swapchain *gpu_swapchain_new(gpu *device, const native_window *window,
                                 dio_color_space color_space, dio_vsync vsync,
                                 gpu_swapchain_traits *traits);

// Waits for the device. Accepts NULL.
void gpu_swapchain_free(gpu *device, gpu_swapchain *chain);

// Submits what was recorded and then shows the buffer, waiting only for a free image. `shown` is
// false if the window had none, or has changed its size.
bool gpu_present(gpu *device, gpu_swapchain *chain, const gpu_buffer *pixels, uint32_t width,
                 uint32_t height, bool *shown, dio_error *error);
