// What the parts of the frame share: the passes' state, and the plan of the picture being drawn.
#pragma once

#include "render/frame/frame.h"
#include "render/paths/paths.h"
#include "render/post/antialias.h"
#include "render/post/bloom.h"
#include "render/post/occlusion.h"
#include "render/post/resolve.h"
#include "render/shade/shade.h"
#include "render/traced/traced.h"

struct frame_passes {
    const render_context *context;
    pass_timer *timer;
    gpu_buffer *occlusion_room;
    gpu_buffer *bloom_room;
    gpu_buffer *antialias_room;
    gpu_buffer *sums;
    gpu_buffer *opaque_picture;
    gpu_buffer *light_picture;
    paths *path_tracer; // These two exist only while they are in use.
    traced_effects *traced;
};

// What the samples of one picture share.
typedef struct picture_plan {
    stage *shown;
    visibility_scene drawn;
    viewpoint place;
    lens optics;
    float detail_error;
    dio_effects effects;
    bool smooths_edges;
    uint32_t features;
    Shading shading;
    resolve_request resolving;
    traced_request tracing;
    const atomic_bool *abandon;
    light_hook relight;
    moving_picture *moving;
} picture_plan;

picture_plan plan_picture(stage *shown, const frame_view *view, bool real_time);

// Sets the plan's camera, displaced by `jitter` pixels, and its visibility.
bool find_visible(frame_passes *passes, picture_plan *plan, vec2 jitter, bool with_depths,
                  visibility_picture *seen);

float occlusion_radius(const picture_plan *plan);

static inline size_t light_picture_bytes(const picture_plan *plan) {
    return (size_t)plan->optics.width * plan->optics.height * LIGHT_PIXEL_BYTES;
}

// Makes it at least that large, and sets *place to its address. False if the device has failed.
bool fit_picture(frame_passes *passes, gpu_buffer **picture, size_t bytes, gpu_address *place);

// Draws the shadow maps too.
bool prepare_lights(frame_passes *passes, picture_plan *plan);

// Bloom and the tone map.
bool resolve_light_picture(frame_passes *passes, const picture_plan *plan);

// Draws and averages the plan's samples.
bool rasterise(frame_passes *passes, picture_plan *plan, bool real_time, dio_error *error);

// A real-time picture adds a sample to those of the frames before, while nothing changes.
bool trace_paths(frame_passes *passes, picture_plan *plan, const color_request *request,
                 dio_error *error);

bool draw_debug_view(frame_passes *passes, picture_plan *plan);

// Splats, flames and volumes. The place, the lens and the timer of `seen` are filled in here.
bool prepare_haze(frame_passes *passes, picture_plan *plan, const dio_camera *camera,
                  haze_view seen, dio_error *error);
