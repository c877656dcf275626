// Real-time frames that build on the ones before: upscaled ones, and those generated between two.
#pragma once

#include "render/frame/frame.h"

typedef struct temporal temporal;

enum {
    JITTER_CYCLE = 32, // Frames.
};

typedef struct temporal_request {
    frame_view view;      // With a camera, and the output's size.
    uint32_t drawn_width; // Unless these are 0, the scene is drawn no larger.
    uint32_t drawn_height;
    bool upscales;
    bool keeps_frames; // So that one can be generated between this one and the next.
    bool generates;    // The output is halfway between the frame before and this one.
    bool repeats;      // This one is the last one again, whatever has changed since.
    gpu_buffer *color;
} temporal_request;

// NULL if memory ran out. The context and the timer must outlive it.
temporal *temporal_new(const render_context *context, pass_timer *timer);
void temporal_free(temporal *state);

// As frame_draw_color.
bool temporal_draw(temporal *state, frame_passes *passes, stage *shown,
                   const temporal_request *request, dio_error *error);

// The next frame starts afresh. Accepts NULL.
void temporal_forget(temporal *state);

// The size that the scene was last drawn at.
void temporal_drawn_size(const temporal *state, uint32_t size[2]);
