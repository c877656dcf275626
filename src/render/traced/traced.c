#include "render/traced/traced.h"

#include <stdlib.h>

#include "render/rays/sky_table.h"
#include "render/traced/traced_frame.h"

#include "accumulate.comp.h"
#include "aim.comp.h"
#include "begin_bounces.comp.h"
#include "collect.comp.h"
#include "filter.comp.h"
#include "guide.comp.h"
#include "guide.comp.samplers.h"
#include "show_history.comp.h"

enum {
    FILTER_PASSES = 3,
    REAL_TIME_STEPS = 3, // Of the paths that find bounce light and reflections.
    STILL_STEPS = 6,
    BOUNCE_SIGNAL = HAS_TRACED_OCCLUSION | HAS_TRACED_REFLECTIONS,
    FOLLOWS_PATHS = HAS_TRACED_BOUNCES | HAS_TRACED_REFLECTIONS,
};

static const float CLAMP_WIDTH = 1.5f;

struct traced_effects {
    const render_context *context;
    pass_timer *timer;
    paths *bouncer;
    ray_queue shadow_rays;
    ray_queue sky_rays;
    gpu_buffer *sky_table;
    gpu_buffer *path_light;

    gpu_buffer *pictures; // All the others, one after another.
    TracedFrame last;
    View last_view;
    uint32_t features; // Of the last sample.
    uint64_t revision; // Of the scene that it showed.
    uint64_t surroundings_revision;
    bool has_history;
    bool was_real_time;
    uint32_t turn; // Which of each pair of pictures is written.
};

// Hands out the pictures of one buffer.
typedef struct picture_cursor {
    gpu_address next;
    size_t pixels;
    uint32_t turn;
} picture_cursor;

// Where the filter's passes go back and forth.
typedef struct filter_room {
    gpu_address signals[3]; // One that all share, and one that holds each signal's result.
    gpu_address variances[2];
} filter_room;

uint32_t traced_features(const dio_effects *effects, uint32_t features) {
    return (effects->rt_shadows && features & (HAS_SUNS | HAS_LAMPS) ? HAS_TRACED_SHADOWS : 0) |
           (effects->rt_ao || effects->gi ? HAS_TRACED_OCCLUSION : 0) |
           (effects->gi ? HAS_TRACED_BOUNCES : 0) |
           (effects->rt_reflections ? HAS_TRACED_REFLECTIONS : 0);
}

traced_effects *traced_effects_new(const render_context *context, pass_timer *timer) {
    traced_effects *state = calloc(1, sizeof *state);
    paths *bouncer = state ? paths_new(context, timer) : NULL;
    if (!bouncer) {
        free(state);
        return NULL;
    }
    *state = (traced_effects){context, timer, bouncer};
    return state;
}

void traced_effects_free(traced_effects *state) {
    if (!state) {
        return;
    }
    gpu *device = state->context->device;
    paths_free(state->bouncer);
    gpu_buffer_free(device, state->shadow_rays.buffer);
    gpu_buffer_free(device, state->sky_rays.buffer);
    gpu_buffer_free(device, state->sky_table);
    gpu_buffer_free(device, state->path_light);
    gpu_buffer_free(device, state->pictures);
    free(state);
}

static gpu_address take(picture_cursor *cursor, size_t pixel_bytes) {
    gpu_address taken = cursor->next;
    cursor->next += (pixel_bytes * cursor->pixels + 63) / 64 * 64;
    return taken;
}

static void take_pair(picture_cursor *cursor, size_t pixel_bytes, gpu_address *written,
                      gpu_address *earlier) {
    *(cursor->turn ? earlier : written) = take(cursor, pixel_bytes);
    *(cursor->turn ? written : earlier) = take(cursor, pixel_bytes);
}

static void take_signal(picture_cursor *cursor, Signal *signal, gpu_address *result) {
    signal->raw = take(cursor, 16);
    take_pair(cursor, 16, &signal->next_history, &signal->history);
    take_pair(cursor, 4, &signal->next_ages, &signal->ages);
    *result = take(cursor, 16);
}

static void lay_out(picture_cursor *cursor, uint32_t features, TracedFrame *traced,
                    filter_room *room) {
    take_pair(cursor, 8, &traced->guides.shapes, &traced->earlier_guides.shapes);
    take_pair(cursor, 8, &traced->guides.owners, &traced->earlier_guides.owners);
    traced->guides.origins = take(cursor, 16);
    traced->guides.directions = take(cursor, features & HAS_TRACED_REFLECTIONS ? 16 : 0);
    room->signals[0] = take(cursor, 16);
    room->variances[0] = traced->variances = take(cursor, 4);
    room->variances[1] = take(cursor, 4);
    if (features & HAS_TRACED_SHADOWS) {
        traced->first_reservoirs = take(cursor, 16);
        traced->reservoirs = traced->earlier_reservoirs = take(cursor, 16);
        take_signal(cursor, &traced->shadows, &room->signals[1]);
    }
    if (features & BOUNCE_SIGNAL) {
        take_signal(cursor, &traced->bounces, &room->signals[2]);
    }
}

static bool make_room(traced_effects *state, uint32_t features, const View *view,
                      TracedFrame *traced, filter_room *room) {
    const render_context *context = state->context;
    uint32_t pixels = view->width * view->height;
    picture_cursor cursor = {0, pixels, state->turn};
    lay_out(&cursor, features, traced, room);
    bool fitted =
        gpu_buffer_fit(context->device, &state->pictures, cursor.next, GPU_MEMORY_DEVICE) &&
        (!(features & HAS_TRACED_SHADOWS) || ray_queue_fit(context, &state->shadow_rays, pixels)) &&
        (!(features & HAS_TRACED_OCCLUSION) || ray_queue_fit(context, &state->sky_rays, pixels)) &&
        (!(features & FOLLOWS_PATHS) ||
         gpu_buffer_fit(context->device, &state->path_light, 2 * sizeof(vec4) * pixels,
                        GPU_MEMORY_DEVICE));
    cursor.next = gpu_buffer_address(state->pictures);
    lay_out(&cursor, features, traced, room);
    traced->shadow_rays = gpu_buffer_address(state->shadow_rays.buffer);
    traced->sky_rays = gpu_buffer_address(state->sky_rays.buffer);
    traced->path_light = gpu_buffer_address(state->path_light);
    return fitted;
}

// A still starts afresh, so that it depends only on the scene.
static bool recall_history(traced_effects *state, const traced_request *request, const View *view,
                           TracedFrame *traced) {
    bool goes_on = state->has_history && state->features == request->features &&
                   state->last_view.width == view->width &&
                   state->last_view.height == view->height &&
                   (request->sample > 0 || (request->real_time && state->was_real_time));
    traced->earlier_view = goes_on ? state->last_view : *view;
    traced->earlier_guides.shapes = goes_on ? traced->earlier_guides.shapes : 0;
    traced->frame = goes_on ? state->last.frame + 1 : 0;
    bool has_moved = goes_on && state->revision != request->shown->revision;
    traced->item_history = has_moved ? geometry_history(request->shown->geometry) : 0;
    return !has_moved || traced->item_history != 0;
}

static bool trace_each_pixel(traced_effects *state, const traced_request *request,
                             const ray_queue *queue, dio_error *error) {
    gpu_buffer_fill(state->context->device, queue->buffer, 0, sizeof(uint32_t), queue->capacity);
    return ray_scene_trace(request->shown->traced, &request->shown->drawn, queue, true, error);
}

static bool follow_bounces(traced_effects *state, const traced_request *request,
                           const Shading *frame, const TracedFrame *traced, dio_error *error) {
    gpu *device = state->context->device;
    const stage *shown = request->shown;
    uint32_t pixels = frame->camera.view.width * frame->camera.view.height;
    paths_request tracing = {shown->traced, request->space, &shown->drawn, frame,
                             stage_ray_features(shown, request->features)};
    path_seeds seeds = {
        .begin = GPU_SHADER(begin_bounces_comp, 0),
        .start = gpu_scratch_copy(device, &traced->guides, sizeof traced->guides),
        .first = request->features & HAS_TRACED_BOUNCES ? 0 : pixels,
        .end = request->features & HAS_TRACED_REFLECTIONS ? 2 * pixels : pixels,
        .sums = traced->path_light,
        .sky_table = traced->sky_table,
        .sample = traced->frame,
        .steps = request->real_time ? REAL_TIME_STEPS : STILL_STEPS,
    };
    gpu_barrier(device);
    gpu_buffer_fill(device, state->path_light, 0, 2 * sizeof(vec4) * pixels, 0);
    return paths_follow(state->bouncer, &tracing, &seeds, error);
}

static bool find_signals(traced_effects *state, const traced_request *request, const Shading *frame,
                         const TracedFrame *traced, dio_error *error) {
    const render_context *context = state->context;
    gpu *device = context->device;
    uint32_t features = request->features;
    gpu_address arguments = gpu_scratch_copy(device, traced, sizeof *traced);
    // Only the glossy direction needs the material.
    uint32_t used =
        request->shown->opaque_features & (features & HAS_TRACED_REFLECTIONS ? ~0U : USES_LINES);
    timer_pass(state->timer, "aim");
    shade_run(device, TEXTURED_SHADER(context, guide_comp, used, features), frame, arguments);
    if (features & (HAS_TRACED_SHADOWS | HAS_TRACED_OCCLUSION)) {
        shade_run(device, GPU_SHADER(aim_comp, 0, features), frame, arguments);
    }
    timer_pass(state->timer, "trace");
    if ((features & HAS_TRACED_SHADOWS &&
         !trace_each_pixel(state, request, &state->shadow_rays, error)) ||
        (features & HAS_TRACED_OCCLUSION &&
         !trace_each_pixel(state, request, &state->sky_rays, error)) ||
        (features & FOLLOWS_PATHS && !follow_bounces(state, request, frame, traced, error))) {
        return false;
    }
    timer_pass(state->timer, "denoise");
    shade_run(device, GPU_SHADER(collect_comp, 0, features & HAS_TRACED), frame, arguments);
    return true;
}

static gpu_address denoise(gpu *device, const Shading *frame, const TracedFrame *traced,
                           const filter_room *room, uint32_t features, bool is_shadows) {
    features &= HAS_ORTHOGRAPHIC_CAMERA;
    shade_run(device, GPU_SHADER(accumulate_comp, 0, features, is_shadows), frame,
              gpu_scratch_copy(device, traced, sizeof *traced));
    gpu_address result = room->signals[is_shadows ? 1 : 2];
    FilterStep step = {traced->guides.shapes,
                       .to = (is_shadows ? traced->shadows : traced->bounces).next_history};
    for (int pass = 0; pass < FILTER_PASSES; pass++) {
        step.from = step.to;
        step.to = (FILTER_PASSES - pass) % 2 ? result : room->signals[0];
        step.from_variances = room->variances[pass % 2];
        step.to_variances = room->variances[1 - pass % 2];
        step.stride = 1 << pass;
        shade_run(device, GPU_SHADER(filter_comp, 0, features, is_shadows), frame,
                  gpu_scratch_copy(device, &step, sizeof step));
    }
    return result;
}

static bool update_sky_table(traced_effects *state, const traced_request *request,
                             const Shading *frame, dio_error *error) {
    uint64_t revision = request->shown->surroundings_revision;
    if (!(request->features & HAS_SURROUNDINGS) || !(request->features & BOUNCE_SIGNAL) ||
        state->surroundings_revision == revision) {
        return true;
    }
    state->surroundings_revision = revision;
    return sky_table_build(state->context, frame, &state->sky_table, error);
}

bool traced_effects_record(traced_effects *state, const traced_request *request, Shading *frame,
                           dio_error *error) {
    gpu *device = state->context->device;
    const View *view = &frame->camera.view;
    uint32_t features = request->features;
    TracedFrame traced = {
        .eye = request->space.eye,
        .occlusion_radius = features & HAS_TRACED_BOUNCES ? 1e18f : request->occlusion_radius,
        .clamp_width = request->real_time ? CLAMP_WIDTH : 0,
    };
    filter_room room = {0};
    state->turn ^= 1;
    traced.light_indices = lights_slot_indices(request->shown->lights, &traced.slot_count);
    if (!make_room(state, features, view, &traced, &room) ||
        !recall_history(state, request, view, &traced)) {
        return gpu_explain_failure(device, error);
    }
    if (!update_sky_table(state, request, frame, error)) {
        return false;
    }
    traced.sky_table = gpu_buffer_address(state->sky_table);
    if (!find_signals(state, request, frame, &traced, error)) {
        return false;
    }
    if (features & HAS_TRACED_SHADOWS) {
        frame->traced_shadows = denoise(device, frame, &traced, &room, features, true);
    }
    if (features & BOUNCE_SIGNAL) {
        frame->traced_bounces = denoise(device, frame, &traced, &room, features, false);
    }
    state->last = traced;
    state->last_view = *view;
    state->features = features;
    state->revision = request->shown->revision;
    state->has_history = true;
    state->was_real_time = request->real_time;
    return true;
}

void traced_effects_show(const traced_effects *state, const Shading *frame, dio_debug_view view) {
    gpu *device = state->context->device;
    TracedFrame traced = state->last;
    traced.debug_view = view - DIO_DEBUG_VIEW_RAW_SIGNAL;
    shade_run(device, GPU_SHADER(show_history_comp, 0, state->features & HAS_TRACED), frame,
              gpu_scratch_copy(device, &traced, sizeof traced));
}
