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

// Records changes to each sample's light picture, before bloom and the tone map.
typedef struct light_hook {
    bool (*run)(void *context, gpu_address light_picture); // Or NULL.
    void *context;
} light_hook;

typedef struct color_request {
    bool real_time;
    uint32_t samples; // 0 for the default.
    gpu_address color;
    gpu_address light;          // Or 0.
    const atomic_bool *abandon; // Or NULL. If it comes true, the other samples are left out.
    bool no_denoise;
    light_hook relight;
} color_request;

frame_passes *frame_passes_new(const render_context *context, pass_timer *timer);
void frame_passes_free(frame_passes *passes);

// These record commands, and may wait for earlier ones. The stage is prepared.
bool frame_draw_color(frame_passes *passes, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error);

// `outputs` says where to write; its history and previous view are filled in here.
bool frame_measure(frame_passes *passes, stage *shown, const frame_view *view,
                   const dio_camera *previous_camera, Measures outputs, dio_error *error);
