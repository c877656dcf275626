// From light to the colour picture: the tone map, bloom, and the mean of several frames.
//
// A pass that has each pixel's final light in hand calls resolve_pixel of resolve.glsl itself, and
// then needs neither a light picture nor resolve_record.
#pragma once

#include "diorama/stream.h"
#include "gpu/gpu.h"
#include "portable/post.h"

typedef struct resolve_request {
    uint32_t width;
    uint32_t height;
    dio_tone_map curve;
    uint32_t frame;       // Frames come in order from 0, with a gpu_barrier between them.
    uint32_t frame_count; // At least 1. The outputs are whole after the last.
    gpu_address color;    // The colour picture.
    gpu_address light;    // Four floats for each pixel, as dio_frame.light; 0 if not wanted.
} resolve_request;

// What resolve_pixel needs for that frame. `*sums` is NULL at first, and is the caller's to keep
// from frame to frame and to free. False if the device has failed.
bool resolve_prepare(gpu *device, gpu_buffer **sums, const resolve_request *request,
                     Resolve *prepared);

// Resolves a light picture, after a barrier. `glow` is zeroed for no bloom.
bool resolve_record(gpu *device, gpu_buffer **sums, const resolve_request *request,
                    gpu_address light_picture, const Bloom *glow);
