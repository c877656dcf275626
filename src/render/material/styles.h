// The scene's tables of light styles on the device, as they are at the scene's time.
#pragma once

#include "base/array.h"
#include "gpu/gpu.h"
#include "portable/baked.h"
#include "scene/scene.h"

// Zeroed, it is empty.
typedef struct light_styles {
    ARRAY(vec4) values; // Laid out as portable/baked.h says.
    bool is_stale;
    gpu_buffer *buffer;
} light_styles;

// These are false if memory ran out.
bool light_styles_sync(light_styles *state, const scene *source);
bool light_styles_prepare(light_styles *state, gpu *device);

void light_styles_free(light_styles *state, gpu *device);
