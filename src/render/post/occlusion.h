// Ambient occlusion from the depth picture, which the shading pass reads through occlusion.glsl.
#pragma once

#include "gpu/gpu.h"
#include "portable/environment.h"
#include "portable/frame.h"
#include "portable/post.h"

typedef struct occlusion_request {
    const Camera *camera;
    gpu_address depths; // float[]
    float radius;       // In metres: nothing farther from a point occludes it.
    uint32_t frame;     // Counted from 0. It moves the jitter, so that accumulated frames converge.
    // With more than one frame, all of one view, each takes bounced light from the one before.
    uint32_t frame_count;
    // What is hidden counts by how bright these surroundings are behind it. NULL for even light.
    const Environment *surroundings;
} occlusion_request;

// Starts with a barrier. What it gives can be read after another, until the next call. `*room` is
// NULL at first, and is the caller's to keep and to free. False if the device has failed.
bool occlusion_record(gpu *device, gpu_buffer **room, const occlusion_request *request,
                      Occlusion *recorded);
