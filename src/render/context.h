// What every part of the renderer is made with. It does not change.
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct render_context {
    gpu *device;
    pool *workers;
    dio_log log;
    // The host rasterises and shaders filter textures by hand. Whatever the host reads or writes is
    // then in GPU_MEMORY_SHARED. Otherwise the device rasterises and samples.
    bool on_host;
    dio_rays rays;            // What would trace them.
    struct feeds *fed;        // The textures that other processes fill.
    struct loop_guard *guard; // Over clients' shaders.
} render_context;

// The memory for what a rasteriser reads or writes.
static inline gpu_memory raster_memory(const render_context *context) {
    return context->on_host ? GPU_MEMORY_SHARED : GPU_MEMORY_DEVICE;
}

// The build of a `#pragma reads_textures` shader that suits the context, as GPU_SHADER.
#define TEXTURED_SHADER(context, words, ...)                                                       \
    ((context)->on_host ? GPU_SHADER(words, __VA_ARGS__)                                           \
                        : GPU_SHADER(words##_samplers, __VA_ARGS__))
