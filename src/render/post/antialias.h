// Morphological anti-aliasing of a finished colour picture of one frame. Only the edges of geometry
// are smoothed, so textures stay sharp.
#pragma once

#include "gpu/gpu.h"
#include "portable/frame.h"

typedef struct antialias_request {
    const Camera *camera;
    gpu_address samples; // Sample[]
    gpu_address depths;  // float[]
    gpu_address heads;   // uint[], which outline see-through surfaces; 0 if there are none.
    gpu_address color;   // The colour picture, which is changed in place.
} antialias_request;

// Starts with a barrier. `*room` is NULL at first, and is the caller's to keep and to free. False
// if the device has failed.
bool antialias_record(gpu *device, gpu_buffer **room, const antialias_request *request);
