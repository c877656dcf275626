// Pictures as clients' shaders are given them, and copying between them.
#pragma once

#include "gpu/gpu.h"
#include "render/plan/convert.h"
#include "shader/runtime/interface.h"
#include "stream/plan.h"

typedef struct pass_picture {
    Dio_Picture place;
    uint32_t form; // Its layout and DIO_ bits.
} pass_picture;

// One that has memory of its own. A zeroed one has none yet.
typedef struct owned_picture {
    pass_picture picture;
    gpu_buffer *buffer;
} owned_picture;

pass_picture picture_at(gpu_address texels, uint32_t form, const uint32_t size[3]);

static inline size_t picture_bytes(const pass_picture *picture) {
    return picture->place.words * sizeof(uint32_t);
}

bool picture_has_shape(const owned_picture *owned, uint32_t form, const uint32_t size[3]);

// Keeps its memory if that is large enough. The texels are not set.
bool picture_fit(gpu *device, owned_picture *owned, uint32_t form, const uint32_t size[3]);
void picture_free(gpu *device, owned_picture *owned);

// These two start with a barrier. `way` is one of the CONVERT_ constants.
void picture_clear(gpu *device, const owned_picture *owned);
void picture_convert(gpu *device, const pass_picture *from, const pass_picture *to, uint32_t way);
