// Running one stage of a pass.
#pragma once

#include "gpu/gpu.h"
#include "render/post/passes.h"

// Runs the shader at least `columns` by `rows` times, once all that was recorded before is done.
static inline void post_dispatch(gpu *device, gpu_shader shader, const void *arguments, size_t size,
                                 uint32_t columns, uint32_t rows) {
    gpu_barrier(device);
    gpu_dispatch(device, shader, arguments, size, divide_up(columns, POST_GROUP_WIDTH), rows);
}
