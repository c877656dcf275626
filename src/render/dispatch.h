// Running a shader that starts from shaders/rows.glsl.
#pragma once

#include "gpu/gpu.h"
#include "portable/rows.h"

// Runs it at least `columns` by `rows` times, once all that was recorded before is done.
static inline void dispatch_rows(gpu *device, gpu_shader shader, const void *arguments, size_t size,
                                 uint32_t columns, uint32_t rows) {
    gpu_barrier(device);
    gpu_dispatch(device, shader, arguments, size, divide_up(columns, ROW_GROUP), rows);
}
