#include "render/frame/frame.h"

#include <stdlib.h>

#include "render/frame/picture.h"
#include "render/post/adjust.h"

enum {
    STILL_SAMPLES = 8,
    SCATTERED_SAMPLES = 32, // With fewer, rays that scatter leave blotches.
};

frame_passes *frame_passes_new(const render_context *context, pass_timer *timer) {
    frame_passes *passes = calloc(1, sizeof *passes);
    if (passes) {
        *passes = (frame_passes){context, timer};
    }
    return passes;
}

void frame_passes_empty(frame_passes *passes) {
    if (!passes) {
        return;
    }
    paths_free(passes->path_tracer);
    traced_effects_free(passes->traced);
    gpu *device = passes->context->device;
    gpu_buffer_free(device, passes->occlusion_room);
    gpu_buffer_free(device, passes->bloom_room);
    gpu_buffer_free(device, passes->antialias_room);
    gpu_buffer_free(device, passes->sums);
    gpu_buffer_free(device, passes->opaque_picture);
    gpu_buffer_free(device, passes->light_picture);
    *passes = (frame_passes){passes->context, passes->timer};
}

void frame_passes_free(frame_passes *passes) {
    frame_passes_empty(passes);
    free(passes);
}

static uint32_t still_samples(const dio_effects *effects) {
    if (effects->rt_ao || effects->rt_reflections || effects->gi) {
        return SCATTERED_SAMPLES;
    }
    return effects->aa || effects->upscale ? STILL_SAMPLES : 1;
}

bool frame_draw_color(frame_passes *passes, stage *shown, const frame_view *view,
                      const color_request *request, dio_error *error) {
    picture_plan plan = plan_picture(shown, view, request->real_time);
    uint32_t samples = request->samples;
    if (samples == 0) {
        samples = request->real_time ? 1 : still_samples(&plan.effects);
    }
    plan.abandon = request->abandon;
    plan.relight = request->relight;
    plan.smooths_edges = plan.effects.aa && samples == 1;
    // Jitter filters textures over the pixel, so each sample can take a finer level.
    plan.shading.texture_sharpness = MAX(1 / sqrtf((float)samples), 0.4f);
    plan.moving = request->moving;
    if (plan.moving && plan.moving->is_jittered) {
        plan.smooths_edges = false;
        plan.shading.texture_sharpness = plan.moving->scale;
        plan.detail_error *= plan.moving->scale;
    }
    plan.resolving = (resolve_request){view->width, view->height,   plan.effects.tone_map, 0,
                                       samples,     request->color, request->light};
    haze_view seen = {.real_time = request->real_time,
                      .jittered = samples > 1 || plan.moving,
                      .abandon = request->abandon};
    if (!prepare_haze(passes, &plan, view->camera, seen, error)) {
        return false;
    }
    if (plan.effects.debug != DIO_DEBUG_VIEW_NONE &&
        plan.effects.debug < DIO_DEBUG_VIEW_RAW_SIGNAL) {
        plan.shading.texture_sharpness = 1;
        return (prepare_lights(passes, &plan) && draw_debug_view(passes, &plan)) ||
               gpu_explain_failure(passes->context->device, error);
    }
    bool drawn = plan.effects.path_trace ? trace_paths(passes, &plan, request, error)
                                         : rasterise(passes, &plan, request->real_time, error);
    const dio_camera *camera = frame_view_camera(view);
    if (drawn && adjust_is_needed(camera, &plan.effects)) {
        timer_pass(passes->timer, "screen");
        adjust_record(passes->context->device, camera, &plan.effects, &plan.optics, request->color);
    }
    return drawn;
}
