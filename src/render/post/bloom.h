// Bloom: spreads a share of the scene's light, through a pyramid that starts at half size.
#pragma once

#include "portable/post.h"
#include "render/context.h"

typedef struct bloom bloom;

typedef struct bloom_request {
    uint32_t width;
    uint32_t height;
    gpu_address light_picture;
    float strength; // As dio_effects.bloom_strength.
} bloom_request;

// NULL if memory ran out. The context must outlive it.
bloom *bloom_new(const render_context *context);
void bloom_free(bloom *state);

// Starts with a barrier, and gives what resolve_record takes. False if the device has failed.
bool bloom_record(bloom *state, const bloom_request *request, Bloom *glow);
