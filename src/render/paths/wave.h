// What the path tracer's shaders are given. A wave is one sample of a run of pixels. Its paths move
// from queue to queue, one step at a time, and those that end are left out.
#ifndef PATH_WAVE_H
#define PATH_WAVE_H

#include "portable/portable.h"

// Pictures of a vec4 for each pixel, summed over the samples, one after another in a buffer.
CONSTANT(PLANE_SCENE, 0); // These two are a LightPixel.
CONSTANT(PLANE_DISPLAY, 1);
CONSTANT(PLANE_ALBEDO, 2); // These two guide the denoiser.
CONSTANT(PLANE_NORMAL, 3);
CONSTANT(PLANE_CAUGHT, 4); // For shadow catchers: light that arrived, light that would have, count.
CONSTANT(PLANE_COUNT, 5);

CONSTANT(PATH_STATE_BYTES, 32);

STRUCT(Wave) {
    address rays;
    address states; // Beside each ray.
    address next_rays;
    address next_states;
    address shadow_rays;
    address shadow_light; // A vec4 beside each: what it brings, and where that is added.
    address planes;
    address sky_table;
    address extents;
    address start; // For the shader that begins the wave.
    vec3 eye;      // As in ray_space.
    uint capacity;
    uint first_pixel;
    uint pixel_count;
    uint plane_size;
    uint sample_index;
    uint step;
    float weight; // For developing: one over the number of samples.
};

#endif
