// What the renderer's own files share.
#pragma once

#include "render/frame/frame.h"
#include "render/outputs.h"
#include "render/renderer.h"
#include "render/screen.h"
#include "render/sharing/imports.h"
#include "render/temporal/habits.h"

enum {
    SHADED = OUTPUT_BIT(OUTPUT_COLOR) | OUTPUT_BIT(OUTPUT_LIGHT)
};

struct renderer {
    render_context context;
    bool prefers_host; // As `context.on_host` is unless Embree is at work.
    stage *shown;      // NULL before the first sync, and after a failure.
    uint64_t evaluations;
    frame_passes *passes;
    temporal *history; // Only while an effect needs it.
    pass_timer timer;
    uint64_t frames;
    uint32_t drawn_size[2]; // Of the last colour picture, before it was made larger.

    imports shared;
    screen window;
    gpu_buffer *small_picture; // Of a live frame that is then enlarged.
    outputs pictures;
    uint32_t current; // The outputs that hold the stage as it is, drawn as the next two say.
    frame_request drawn_for;
    bool drawn_from_scene_camera;
};

// Gives back all the memory that can be given back. Always false.
bool renderer_drop_stage(renderer *state);

frame_view renderer_view(const renderer *state, const frame_request *request);

// Draws those of the wanted outputs that are not current.
bool renderer_update(renderer *state, const frame_request *request, uint32_t wanted,
                     dio_error *error);

static inline bool is_abandoned(const frame_request *request) {
    return request->abandon && *request->abandon;
}
