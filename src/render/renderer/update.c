// Decides what must be drawn again, draws it and reads it back.
#include "base/error.h"
#include "render/plan/run.h"
#include "render/post/enlarge.h"
#include "render/renderer/state.h"

frame_view renderer_view(const renderer *state, const frame_request *request) {
    const stage_settings *settings = &state->shown->settings;
    const dio_camera *own = settings->has_camera ? &settings->camera : NULL;
    return (frame_view){request->camera ? request->camera : own, request->width, request->height};
}

static bool record_small(renderer *state, const frame_request *request, frame_view view,
                         color_request color, dio_error *error) {
    gpu *device = state->context.device;
    color_picture full = {color.color, view.width, view.height};
    color_picture small = {0, request->drawn_width, request->drawn_height};
    color.color = small.color = gpu_buffer_room(device, &state->small_picture,
                                                sizeof(uint32_t) * small.width * small.height);
    if (!small.color) {
        return gpu_explain_failure(device, error);
    }
    dio_camera camera;
    if (view.camera) {
        camera = camera_for_small_picture(view.camera, &full, &small);
    }
    view = (frame_view){view.camera ? &camera : NULL, small.width, small.height};
    if (!plans_draw_color(state->passes, &state->timer, state->shown, &view, &color, error)) {
        return false;
    }
    timer_pass(&state->timer, "enlarge");
    enlarge_record(device, &small, &full);
    return true;
}

renderer_habits renderer_habits_of(const renderer *state) {
    return state->shown ? habits_of(state->shown) : (renderer_habits){0};
}

static bool record_color(renderer *state, const frame_request *request, uint32_t wanted,
                         dio_error *error) {
    temporal_request plan = plan_history(state->shown, request, wanted & OUTPUT_BIT(OUTPUT_LIGHT));
    plan.view = renderer_view(state, request);
    plan.color = state->pictures.written[OUTPUT_COLOR];
    if (plan.upscales || plan.keeps_frames) {
        state->history =
            state->history ? state->history : temporal_new(&state->context, &state->timer);
        bool drawn = (state->history || FAIL_MEMORY(error)) &&
                     temporal_draw(state->history, state->passes, state->shown, &plan, error);
        if (drawn) {
            temporal_drawn_size(state->history, state->drawn_size);
        }
        return drawn;
    }
    if (request->options.real_time && !request->camera) {
        temporal_free(state->history);
        state->history = NULL;
    }
    color_request color = {request->options.real_time,
                           request->options.samples,
                           outputs_address(&state->pictures, OUTPUT_COLOR, wanted),
                           outputs_address(&state->pictures, OUTPUT_LIGHT, wanted),
                           request->abandon,
                           request->options.no_denoise};
    bool is_small = request->drawn_width > 0 && request->drawn_width < request->width;
    state->drawn_size[0] = is_small ? request->drawn_width : request->width;
    state->drawn_size[1] = is_small ? request->drawn_height : request->height;
    return is_small ? record_small(state, request, plan.view, color, error)
                    : plans_draw_color(state->passes, &state->timer, state->shown, &plan.view,
                                       &color, error);
}

static bool record_outputs(renderer *state, const frame_request *request, uint32_t wanted,
                           dio_error *error) {
    if (wanted & SHADED) {
        return record_color(state, request, wanted, error);
    }
    const outputs *pictures = &state->pictures;
    frame_view view = renderer_view(state, request);
    Measures measures = {.depths = outputs_address(pictures, OUTPUT_DEPTH, wanted),
                         .normals = outputs_address(pictures, OUTPUT_NORMALS, wanted),
                         .ids = outputs_address(pictures, OUTPUT_IDS, wanted),
                         .motion = outputs_address(pictures, OUTPUT_MOTION, wanted),
                         .hits = outputs_address(pictures, OUTPUT_HITS, wanted)};
    const dio_camera *previous =
        request->camera ? request->camera : &state->shown->settings.previous_camera;
    previous = view.camera ? previous : &camera_defaults;
    return plans_make_scene(state->passes, &state->timer, state->shown, &view, error) &&
           frame_measure(state->passes, state->shown, &view, previous, measures, error);
}

// The host's rasteriser must not run ahead of the device, and it is the host that draws 2D layers.
static bool stays_on_device(const renderer *state, const frame_request *request) {
    return request->to_window && !state->context.on_host && !flat_layers_show(state->shown->layers);
}

static bool show_in_window(renderer *state, const frame_request *request, uint32_t wanted,
                           dio_error *error) {
    const outputs *pictures = &state->pictures;
    screen_picture picture = {
        stays_on_device(state, request) ? outputs_address(pictures, OUTPUT_COLOR, wanted)
                                        : outputs_host_address(pictures, OUTPUT_COLOR),
        outputs_address(pictures, OUTPUT_LIGHT, wanted), request->width, request->height};
    timer_pass(&state->timer, "present");
    return is_abandoned(request)
               ? gpu_wait(state->context.device, error)
               : screen_show(&state->window, state->context.device, &picture, error);
}

// `wanted` is all shaded, or all measured.
static bool draw_outputs(renderer *state, const frame_request *request, uint32_t wanted,
                         dio_error *error) {
    const stage *shown = state->shown;
    uint32_t read = request->unread && !flat_layers_show(shown->layers) ? 0 : wanted;
    for (bool whole = wanted == 0; !whole;) {
        if (!record_outputs(state, request, wanted, error)) {
            return false;
        }
        timer_pass(&state->timer, NULL);
        if (!stays_on_device(state, request) &&
            !outputs_download(&state->pictures, state->context.device, read, error)) {
            return false;
        }
        whole = !shown->raster->overflowed(shown->rasteriser);
        if (!whole && wanted & SHADED) {
            temporal_forget(state->history);
        }
    }
    return true;
}

// The last step of the colour picture, in the host's memory.
static bool draw_layers(renderer *state, const frame_request *request, bool has_3d,
                        dio_error *error) {
    const dio_camera *camera = renderer_view(state, request).camera;
    flat_view view = {outputs_pixel(&state->pictures, OUTPUT_COLOR, 0, 0), request->width,
                      request->height, .environment = &state->shown->settings.environment,
                      .has_3d = has_3d};
    viewpoint place;
    lens optics;
    if (camera) {
        place = camera_viewpoint(camera);
        optics = stage_lens(state->shown, camera, request->width, request->height);
        view.place = &place;
        view.optics = &optics;
    }
    timer_pass(&state->timer, "2D");
    bool drawn = flat_layers_draw(state->shown->layers, &view, error);
    timer_pass(&state->timer, NULL);
    return drawn;
}

static level_timing timing_of_levels(const frame_request *request, uint32_t wanted) {
    if (!request->options.real_time || !(wanted & SHADED)) {
        return LEVELS_NOT_NEEDED;
    }
    return request->is_live ? LEVELS_SOON : LEVELS_NOW;
}

static bool draw_frame(renderer *state, const frame_request *request, uint32_t wanted,
                       dio_error *error) {
    stage *shown = state->shown;
    bool has_layers = wanted & SHADED && flat_layers_show(shown->layers);
    bool has_3d = !has_layers || renderer_view(state, request).camera ||
                  shown->plans.all.count > 0 || wanted != OUTPUT_BIT(OUTPUT_COLOR);
    timer_pass(&state->timer, "prepare");
    if (!flat_layers_prepare(shown->layers, error) ||
        (has_3d && !stage_prepare(shown, renderer_view(state, request).camera, request->width,
                                  request->height, timing_of_levels(request, wanted), error))) {
        return false;
    }
    gpu *device = state->context.device;
    if (!outputs_fit(&state->pictures, device, request->width, request->height, wanted)) {
        return gpu_explain_failure(device, error);
    }
    bool drawn = has_3d ? draw_outputs(state, request, wanted & SHADED, error) &&
                              draw_outputs(state, request, wanted & ~SHADED, error)
                        : gpu_wait(device, error);
    plans_report(&shown->plans, shown->geometry, &state->context.log);
    return drawn && (!has_layers || draw_layers(state, request, has_3d, error));
}

static bool is_live_only(const frame_request *request) {
    return request->drawn_width > 0 || request->abandon || request->to_window || request->repeats ||
           request->unread;
}

// The outputs that would come out as they are.
static uint32_t still_current(const renderer *state, const frame_request *request) {
    const frame_request *last = &state->drawn_for;
    if (is_live_only(request) || request->camera || !state->drawn_from_scene_camera ||
        request->width != last->width || request->height != last->height) {
        return 0;
    }
    bool same_shading =
        request->is_live == last->is_live &&
        request->options.real_time == last->options.real_time &&
        request->options.samples == last->options.samples &&
        request->options.no_denoise == last->options.no_denoise &&
        request->options.generated == last->options.generated &&
        !(request->options.real_time && renderer_habits_of(state).refining_frames > 0);
    return same_shading ? state->current : state->current & ~SHADED;
}

bool renderer_update(renderer *state, const frame_request *request, uint32_t wanted,
                     dio_error *error) {
    if (!state->shown) {
        return FAIL(error, DIO_DEVICE_LOST, "an earlier frame failed");
    }
    gpu *device = state->context.device;
    uint32_t kept = still_current(state, request);
    uint32_t missing = wanted & ~kept;
    if (missing == 0) {
        return true;
    }
    missing |= missing & SHADED ? OUTPUT_BIT(OUTPUT_COLOR) : 0;
    timer_start_frame(&state->timer, device);
    guard_start_frame(state->context.guard, request->is_live);
    bool drawn = draw_frame(state, request, missing, error);
    drawn = drawn && (!request->to_window || show_in_window(state, request, missing, error));
    if (!drawn) {
        gpu_wait(device, error); // If the device has failed, that is the cause.
    }
    gpu_end_frame(device);
    drawn &= guard_end_frame(state->context.guard, drawn ? error : NULL);
    timer_end_frame(&state->timer);
    state->frames += drawn;
    state->current = is_live_only(request) ? 0 : kept | missing;
    state->drawn_for = *request;
    state->drawn_from_scene_camera = !request->camera;
    return drawn || renderer_drop_stage(state);
}
