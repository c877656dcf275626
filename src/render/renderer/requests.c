// What a target can ask for: captures, frames to show, picks and rays.
#include <string.h>

#include "base/error.h"
#include "portable/ready.h"
#include "render/plan/run.h"
#include "render/rays/cast.h"
#include "render/renderer/state.h"
#include "render/sharing/feeds.h"

static const uint32_t PICKED =
    OUTPUT_BIT(OUTPUT_HITS) | OUTPUT_BIT(OUTPUT_DEPTH) | OUTPUT_BIT(OUTPUT_NORMALS);

bool renderer_capture(renderer *state, const frame_request *request, dio_frame *frame,
                      dio_error *error) {
    const dio_capture_options *options = &request->options;
    uint32_t wanted =
        (uint32_t)!options->no_color << OUTPUT_COLOR | (uint32_t)options->light << OUTPUT_LIGHT |
        (uint32_t)options->depth << OUTPUT_DEPTH | (uint32_t)options->normals << OUTPUT_NORMALS |
        (uint32_t)options->ids << OUTPUT_IDS | (uint32_t)options->motion << OUTPUT_MOTION;
    if (options->generated && state->shown &&
        !plan_history(state->shown, request, options->light).keeps_frames) {
        return FAIL(
            error, DIO_BAD_VALUE,
            "a generated frame needs the frame_generation effect and a real-time picture of "
            "one sample from the scene's camera, with no light, path tracing, plan or debug view");
    }
    return renderer_update(state, request, wanted, error) &&
           outputs_copy(&state->pictures, wanted, frame, error);
}

bool renderer_borrow(renderer *state, const frame_request *request, dio_image *color,
                     dio_error *error) {
    if (!renderer_update(state, request, OUTPUT_BIT(OUTPUT_COLOR), error)) {
        return false;
    }
    *color = (dio_image){request->width, request->height, 4, DIO_SAMPLE_U8};
    color->pixels =
        is_abandoned(request) ? NULL : outputs_pixel(&state->pictures, OUTPUT_COLOR, 0, 0);
    return true;
}

bool renderer_draw(renderer *state, const frame_request *request, uint64_t *color,
                   dio_error *error) {
    frame_request unread = *request;
    unread.unread = true;
    if (!renderer_update(state, &unread, OUTPUT_BIT(OUTPUT_COLOR), error)) {
        return false;
    }
    *color = flat_layers_show(state->shown->layers)
                 ? outputs_host_address(&state->pictures, OUTPUT_COLOR)
                 : outputs_address(&state->pictures, OUTPUT_COLOR, SHADED);
    return true;
}

void renderer_attach(renderer *state, const native_window *window, const dio_options *options,
                     dio_capabilities *granted) {
    renderer_detach(state);
    gpu_swapchain_traits *traits = &state->window.traits;
    state->window.chain = gpu_swapchain_new(state->context.device, window, options->color_space,
                                            options->vsync, traits);
    if (state->window.chain) {
        granted->swapchain = true;
        granted->color_space = traits->color_space;
        granted->vsync = traits->vsync;
    }
}

void renderer_detach(renderer *state) {
    screen_free(&state->window, state->context.device);
}

bool renderer_present(renderer *state, const frame_request *request, bool *shown,
                      dio_error *error) {
    frame_request bound = *request;
    bound.to_window = true;
    uint32_t wanted =
        state->window.traits.color_space == DIO_COLOR_HDR ? SHADED : OUTPUT_BIT(OUTPUT_COLOR);
    state->window.shown = false;
    bool drawn = renderer_update(state, &bound, wanted, error);
    *shown = state->window.shown;
    return drawn;
}

bool renderer_finish(renderer *state, bool *whole, dio_error *error) {
    if (!gpu_wait(state->context.device, error)) {
        return renderer_drop_stage(state);
    }
    *whole = state->shown && !state->shown->raster->overflowed(state->shown->rasteriser);
    return true;
}

gpu *renderer_device(const renderer *state) {
    return state->context.device;
}

feeds *renderer_feeds(const renderer *state) {
    return state->context.fed;
}

imports *renderer_imports(renderer *state) {
    return &state->shared;
}

static item_source source_of(stage *shown, const Sample *sample) {
    if (sample->item & HAZE_ITEM) {
        return haze_source(shown->haze, sample->item ^ HAZE_ITEM);
    }
    return sample->item & READY_ITEM ? sdf_source(&shown->sdfs, sample)
                                     : geometry_item_source(shown->geometry, sample->item - 1);
}

bool renderer_pick(renderer *state, const frame_request *request, uint32_t x, uint32_t y,
                   dio_hit *hit, dio_error *error) {
    if (!renderer_update(state, request, PICKED, error)) {
        return false;
    }
    *hit = (dio_hit){0};
    const Sample *sample = outputs_pixel(&state->pictures, OUTPUT_HITS, x, y);
    if (sample->item == 0) {
        return true;
    }
    const dio_camera *camera = renderer_view(state, request).camera;
    viewpoint place = camera_viewpoint(camera);
    lens optics = stage_lens(state->shown, camera, request->width, request->height);
    vec2 centre = {(float)x + 0.5f, (float)y + 0.5f};
    const float *depth = outputs_pixel(&state->pictures, OUTPUT_DEPTH, x, y);
    dvec3 position = lens_unproject(&place, &optics, centre, *depth);
    item_source source = source_of(state->shown, sample);
    *hit = (dio_hit){source.instance,
                     source.label,
                     source.part,
                     sample->primitive - source.first_primitive,
                     {position.x, position.y, position.z}};
    memcpy(hit->normal, outputs_pixel(&state->pictures, OUTPUT_NORMALS, x, y), sizeof hit->normal);
    dvec3 start = lens_unproject(&place, &optics, centre, 0);
    hit->distance = dvec3_length(dvec3_sub(position, start));
    return true;
}

enum {
    UNDRAWN_SIDE = 1024 // Stands for the picture's, before there is one.
};

bool renderer_cast(renderer *state, const dio_ray *rays, size_t count, dio_hit *hits,
                   dio_error *error) {
    stage *shown = state->shown;
    const dio_camera *camera = renderer_view(state, &(frame_request){0}).camera;
    // Rays meet fields as the last picture showed them.
    const frame_request *last = &state->drawn_for;
    uint32_t width = last->width ? last->width : UNDRAWN_SIDE;
    uint32_t height = last->height ? last->height : UNDRAWN_SIDE;
    pass_timer of_last_frame = state->timer;
    timer_start_frame(&state->timer, state->context.device);
    guard_start_frame(state->context.guard, false);
    bool done = flat_layers_prepare(shown->layers, error) &&
                stage_prepare(shown, camera, width, height, LEVELS_NOT_NEEDED, error) &&
                plans_make_scene(state->passes, &state->timer, shown,
                                 &(frame_view){camera, width, height}, error) &&
                cast_rays(shown, rays, count, hits, error);
    if (!done) {
        gpu_wait(state->context.device, error);
    }
    gpu_end_frame(state->context.device);
    done &= guard_end_frame(state->context.guard, done ? error : NULL);
    timer_end_frame(&state->timer);
    state->timer = of_last_frame;
    return done || renderer_drop_stage(state);
}
