// Ambient occlusion from the depth picture, which the shading pass reads through occlusion.glsl.
#pragma once

#include "portable/environment.h"
#include "portable/frame.h"
#include "portable/post.h"
#include "render/context.h"

typedef struct occlusion occlusion;

typedef struct occlusion_request {
    const Camera *camera;
    gpu_address depths; // float[]
    float radius;       // In metres: nothing farther from a point occludes it.
    uint32_t seed;      // The frame's number, so that accumulated frames converge.
    // With more than one frame, all of one view, each takes bounced light from the one before.
    uint32_t frame_count;
    // What is hidden counts by how bright these surroundings are behind it. NULL for even light.
    const Environment *surroundings;
} occlusion_request;

// NULL if memory ran out. The context must outlive it.
occlusion *occlusion_new(const render_context *context);
void occlusion_free(occlusion *state);

// Starts with a barrier. What it gives can be read after another, until the next call. False if
// the device has failed.
bool occlusion_record(occlusion *state, const occlusion_request *request, Occlusion *recorded);
