// From light to the colour picture: the tone map, bloom, and the mean of several frames.
//
// A pass that has each pixel's final light in hand calls resolve_pixel of resolve.glsl itself, and
// then needs neither a light picture nor resolve_record.
#pragma once

#include "diorama/stream.h"
#include "portable/post.h"
#include "render/context.h"

typedef struct resolve resolve;

typedef struct resolve_request {
    uint32_t width;
    uint32_t height;
    dio_tone_map curve;
    uint32_t frame;       // Frames come in order from 0, with a gpu_barrier between them.
    uint32_t frame_count; // At least 1. The outputs are whole after the last.
    gpu_address color;    // The colour picture.
    gpu_address light;    // Four floats for each pixel, as dio_frame.light; 0 if not wanted.
} resolve_request;

// NULL if memory ran out. The context must outlive it.
resolve *resolve_new(const render_context *context);
void resolve_free(resolve *state);

// What resolve_pixel needs for that frame. False if the device has failed.
bool resolve_prepare(resolve *state, const resolve_request *request, Resolve *prepared);

// Resolves a light picture, after a barrier. `glow` is zeroed for no bloom.
bool resolve_record(resolve *state, const resolve_request *request, gpu_address light_picture,
                    const Bloom *glow);
