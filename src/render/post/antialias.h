// Morphological anti-aliasing of a finished colour picture of one frame. Only the edges of geometry
// are smoothed, so textures stay sharp.
#pragma once

#include "portable/frame.h"
#include "render/context.h"

typedef struct antialias antialias;

typedef struct antialias_request {
    const Camera *camera;
    gpu_address samples; // Sample[]
    gpu_address depths;  // float[]
    gpu_address heads;   // uint[], which outline see-through surfaces; 0 if there are none.
    gpu_address color;   // The colour picture, which is changed in place.
} antialias_request;

// NULL if memory ran out. The context must outlive it.
antialias *antialias_new(const render_context *context);
void antialias_free(antialias *state);

// Starts with a barrier. False if the device has failed.
bool antialias_record(antialias *state, const antialias_request *request);
