// The ray-traced effects. For each sample of a picture they make denoised signals, by which the
// shading pass dims its lights and its surroundings, and adds the light of what is near.
#pragma once

#include "render/paths/paths.h"
#include "render/stage.h"

typedef struct traced_effects traced_effects;

typedef struct traced_request {
    stage *shown;
    ray_space space;
    uint32_t features; // HAS_ bits, with those of the effects that are wanted.
    uint32_t sample;   // Of the picture.
    bool real_time;    // History is kept from picture to picture, and not only within one.
    float occlusion_radius;
} traced_request;

// The HAS_TRACED_ bits that the effects ask for, given those of the lights.
uint32_t traced_features(const dio_effects *effects, uint32_t features);

traced_effects *traced_effects_new(const render_context *context, pass_timer *timer);
void traced_effects_free(traced_effects *state);

// Reads the frame's visibility, and fills in its traced signals.
bool traced_effects_record(traced_effects *state, const traced_request *request, Shading *frame,
                           dio_error *error);

// Draws a debug view of the last sample into the frame's colour picture.
void traced_effects_show(const traced_effects *state, const Shading *frame, dio_debug_view view);
