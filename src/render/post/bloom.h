// Bloom: spreads a share of the scene's light, through a pyramid that starts at half size.
#pragma once

#include "gpu/gpu.h"
#include "portable/post.h"

typedef struct bloom_request {
    uint32_t width;
    uint32_t height;
    gpu_address light_picture;
    float strength; // As dio_effects.bloom_strength.
} bloom_request;

// Starts with a barrier, and gives what resolve_record takes. `*room` is NULL at first, and is the
// caller's to keep and to free. False if the device has failed.
bool bloom_record(gpu *device, gpu_buffer **room, const bloom_request *request, Bloom *glow);
