// Draws a stage from a camera: the order of the passes, and the pictures between them.
#pragma once

#include <stdatomic.h>

#include "portable/shading.h"
#include "render/stage.h"
#include "render/timing.h"

typedef struct frame_passes frame_passes;

typedef struct frame_view {
    const dio_camera *camera; // NULL to draw only the backdrop.
    uint32_t width;
    uint32_t height;
} frame_view;

static inline const dio_camera *frame_view_camera(const frame_view *view) {
    return view->camera ? view->camera : &camera_defaults;
}

// Records changes to each sample's light picture, before bloom and the tone map.
typedef struct light_hook {
    bool (*run)(void *context, gpu_address light_picture); // Or NULL.
    void *context;
} light_hook;

// A real-time picture of one sample, whose motion is wanted afterwards.
typedef struct moving_picture {
    bool is_jittered; // Then the next two apply, and edges are left as they are.
    vec2 jitter;
    float scale; // Its size over that of the picture which it is upscaled to.

    // What it was drawn from, valid until the next picture.
    Shading shading;
    gpu_address depths;
    uint32_t features; // HAS_ bits.
} moving_picture;

typedef struct color_request {
    bool real_time;
    uint32_t samples; // 0 for the default.
    gpu_address color;
    gpu_address light;          // Or 0.
    const atomic_bool *abandon; // Or NULL. If it comes true, the other samples are left out.
    bool no_denoise;
    light_hook relight;
    moving_picture *moving; // Or NULL. Not for the path tracer or a debug view.
} color_request;

frame_passes *frame_passes_new(const render_context *context, pass_timer *timer);
void frame_passes_free(frame_passes *passes);

// Drops all that was kept of earlier pictures, as is needed after a failure. Accepts NULL.
void frame_passes_empty(frame_passes *passes);

// These record commands, and may wait for earlier ones. The stage is prepared.
bool frame_draw_color(frame_passes *passes, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error);

// `outputs` says where to write; its history and previous view are filled in here.
bool frame_measure(frame_passes *passes, stage *shown, const frame_view *view,
                   const dio_camera *previous_camera, Measures outputs, dio_error *error);
