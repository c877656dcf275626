// The path tracer. It keeps its sums, so a picture of the same scene and view with more samples
// costs only those that are added, and comes out as if they had all been taken at once.
#pragma once

#include "render/rays/rays.h"
#include "render/shade/shade.h"
#include "render/timing.h"

typedef struct paths paths;

typedef struct paths_request {
    ray_scene *traced;
    ray_space space;
    const visibility_scene *drawn;
    const Shading *frame; // The picture goes to its light picture.
    shade_features features;
    uint64_t revision; // Of what is drawn.
    uint32_t samples;  // 0 for one more than there are.
    bool denoises;
} paths_request;

paths *paths_new(const render_context *context, pass_timer *timer);
void paths_free(paths *state);

bool paths_draw(paths *state, const paths_request *request, dio_error *error);

// In the last picture.
uint32_t paths_sample_count(const paths *state);
