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

// Paths that some other shader than the camera's begins, for the indices from `first` to `end`.
typedef struct path_seeds {
    gpu_shader begin;  // It appends them to the wave's first queue.
    gpu_address start; // For it.
    uint32_t first;
    uint32_t end;
    gpu_address sums; // A vec4 for each index, which their light is added to.
    gpu_address sky_table;
    uint32_t sample;
    uint32_t steps;
} path_seeds;

paths *paths_new(const render_context *context, pass_timer *timer);
void paths_free(paths *state);

bool paths_draw(paths *state, const paths_request *request, dio_error *error);

// Reads only the request's scene, frame and features.
bool paths_follow(paths *state, const paths_request *request, const path_seeds *seeds,
                  dio_error *error);
