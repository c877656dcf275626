#include "render/renderer.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "portable/ready.h"
#include "render/frame/frame.h"
#include "render/outputs.h"
#include "render/plan/run.h"
#include "render/rays/cast.h"
#include "render/screen.h"
#include "render/sharing/feeds.h"
#include "render/sharing/imports.h"
#include "render/temporal/habits.h"

static const uint32_t SHADED = OUTPUT_BIT(OUTPUT_COLOR) | OUTPUT_BIT(OUTPUT_LIGHT);
static const uint32_t PICKED =
    OUTPUT_BIT(OUTPUT_HITS) | OUTPUT_BIT(OUTPUT_DEPTH) | OUTPUT_BIT(OUTPUT_NORMALS);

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
    outputs pictures;
    uint32_t current; // The outputs that hold the stage as it is, drawn as the next two say.
    frame_request drawn_for;
    bool drawn_from_scene_camera;
};

static bool choose_raster(dio_raster wanted, const gpu_traits *traits, bool *on_host,
                          dio_error *error) {
    const char *name = wanted == DIO_RASTER_AUTO ? getenv("DIORAMA_RASTER") : NULL;
    if (name && strcmp(name, "hardware") == 0) {
        wanted = DIO_RASTER_HARDWARE;
    } else if (name && strcmp(name, "host") == 0) {
        wanted = DIO_RASTER_HOST;
    } else if (name && *name && strcmp(name, "auto") != 0) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "DIORAMA_RASTER is \"%s\", and must be auto, hardware or host", name);
    }
    if (wanted == DIO_RASTER_HARDWARE && !traits->samplers) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "%s (%s) has no bindless textures, so it needs the host rasteriser",
                    traits->device.name, traits->device.driver);
    }
    *on_host = wanted == DIO_RASTER_AUTO
                   ? traits->device.kind == DIO_DEVICE_CPU || !traits->samplers
                   : wanted == DIO_RASTER_HOST;
    return true;
}

static bool choose_columns(renderer *state, const dio_options *options, dio_error *error) {
    render_context *context = &state->context;
    const gpu_traits *traits = gpu_traits_of(context->device);
    if (!choose_raster(options->raster, traits, &state->prefers_host, error)) {
        return false;
    }
    context->on_host = state->prefers_host;
    if (!rays_choose(options->rays, &traits->device, context->on_host, &context->rays, error)) {
        return false;
    }
    if (options->rays == DIO_RAYS_AUTO &&
        (options->window || options->terminal || options->sink.show)) {
        context->rays = rays_for_live(context->rays, &traits->device);
    }
    return true;
}

renderer *renderer_new(const dio_options *options, pool *workers, dio_error *error) {
    renderer *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    render_context *context = &state->context;
    *context = (render_context){.workers = workers, .log = options->log};
    context->device =
        (options->window ? gpu_open_for_windows : gpu_open)(options->device, &context->log, error);
    if (!context->device || !choose_columns(state, options, error) ||
        !((context->fed = feeds_new(context->device)) || FAIL_MEMORY(error)) ||
        !((state->passes = frame_passes_new(context, &state->timer)) || FAIL_MEMORY(error))) {
        renderer_free(state);
        return NULL;
    }
    return state;
}

// Gives back all the memory that can be given back. Always false.
static bool drop_stage(renderer *state) {
    stage_free(state->shown);
    state->shown = NULL;
    temporal_free(state->history);
    state->history = NULL;
    state->current = 0;
    outputs_free(&state->pictures, state->context.device);
    return false;
}

void renderer_free(renderer *state) {
    if (!state) {
        return;
    }
    drop_stage(state);
    frame_passes_free(state->passes);
    if (state->context.device) {
        renderer_detach(state);
        feeds_free(state->context.fed);
        imports_free(&state->shared, state->context.device);
        gpu_close(state->context.device);
    }
    free(state);
}

bool renderer_sync(renderer *state, scene *source, dio_error *error) {
    if (state->shown && state->evaluations == scene_evaluations(source)) {
        return true;
    }
    // Embree reads the geometry that is kept for the host rasteriser.
    bool on_host = state->prefers_host || (state->context.rays == DIO_RAYS_EMBREE &&
                                           effects_want_rays(scene_effects(source)));
    if (on_host != state->context.on_host) {
        drop_stage(state);
        state->context.on_host = on_host;
    }
    if (!state->shown) {
        state->shown = stage_new(&state->context);
        scene_change_everything(source);
    }
    if (!state->shown || !stage_sync(state->shown, source)) {
        drop_stage(state);
        return FAIL_MEMORY(error);
    }
    scene_forget_changes(source);
    state->evaluations = scene_evaluations(source);
    state->current = 0;
    return true;
}

static frame_view view_of(const renderer *state, const frame_request *request) {
    const stage_settings *settings = &state->shown->settings;
    const dio_camera *own = settings->has_camera ? &settings->camera : NULL;
    return (frame_view){request->camera ? request->camera : own, request->width, request->height};
}

static bool record_small(renderer *state, const frame_request *request, frame_view view,
                         color_request color, dio_error *error) {
    gpu *device = state->context.device;
    screen_picture full = {color.color, 0, view.width, view.height};
    screen_picture small = {0, 0, request->drawn_width, request->drawn_height};
    color.color = small.color =
        screen_small_picture(&state->window, device, small.width, small.height);
    if (!small.color) {
        return gpu_wait(device, error) && FAIL_MEMORY(error);
    }
    dio_camera camera;
    if (view.camera) {
        camera = screen_shrink_camera(view.camera, &full, &small);
    }
    view = (frame_view){view.camera ? &camera : NULL, small.width, small.height};
    if (!plans_draw_color(state->passes, &state->timer, state->shown, &view, &color, error)) {
        return false;
    }
    timer_pass(&state->timer, "enlarge");
    screen_enlarge(device, &small, &full);
    return true;
}

renderer_habits renderer_habits_of(const renderer *state) {
    return state->shown ? habits_of(state->shown) : (renderer_habits){0};
}

static bool record_color(renderer *state, const frame_request *request, uint32_t wanted,
                         dio_error *error) {
    temporal_request plan = plan_history(state->shown, request, wanted & OUTPUT_BIT(OUTPUT_LIGHT));
    plan.view = view_of(state, request);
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
    frame_view view = view_of(state, request);
    Measures measures = {.depths = outputs_address(pictures, OUTPUT_DEPTH, wanted),
                         .normals = outputs_address(pictures, OUTPUT_NORMALS, wanted),
                         .ids = outputs_address(pictures, OUTPUT_IDS, wanted),
                         .motion = outputs_address(pictures, OUTPUT_MOTION, wanted),
                         .hits = outputs_address(pictures, OUTPUT_HITS, wanted)};
    const dio_camera *previous = !view.camera      ? &camera_defaults
                                 : request->camera ? request->camera
                                                   : &state->shown->settings.previous_camera;
    return plans_make_scene(state->passes, &state->timer, state->shown, &view, error) &&
           frame_measure(state->passes, state->shown, &view, previous, measures, error);
}

// The host's rasteriser must not run ahead of the device, and it is the host that draws 2D layers.
static bool stays_on_device(const renderer *state, const frame_request *request) {
    return request->to_window && !state->context.on_host && !flat_layers_show(state->shown->layers);
}

static bool is_abandoned(const frame_request *request) {
    return request->abandon && *request->abandon;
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
    const dio_camera *camera = view_of(state, request).camera;
    flat_view view = {outputs_pixel(&state->pictures, OUTPUT_COLOR, 0, 0), request->width,
                      request->height, .environment = &state->shown->settings.environment,
                      .has_3d = has_3d};
    viewpoint place;
    lens optics;
    if (camera) {
        place = camera_viewpoint(camera);
        optics =
            camera_lens(camera, request->width, request->height, state->shown->drawn.items->bounds);
        view.place = &place;
        view.optics = &optics;
    }
    timer_pass(&state->timer, "2D");
    bool drawn = flat_layers_draw(state->shown->layers, &view, error);
    timer_pass(&state->timer, NULL);
    return drawn;
}

static bool draw_frame(renderer *state, const frame_request *request, uint32_t wanted,
                       dio_error *error) {
    stage *shown = state->shown;
    bool has_layers = wanted & SHADED && flat_layers_show(shown->layers);
    bool has_3d = !has_layers || view_of(state, request).camera || shown->plans.all.count > 0 ||
                  wanted != OUTPUT_BIT(OUTPUT_COLOR);
    timer_pass(&state->timer, "prepare");
    if (!flat_layers_prepare(shown->layers, error) ||
        (has_3d && !stage_prepare(shown, view_of(state, request).camera,
                                  request->options.real_time && wanted & SHADED, error))) {
        return false;
    }
    gpu *device = state->context.device;
    if (!outputs_fit(&state->pictures, device, request->width, request->height, wanted)) {
        return gpu_wait(device, error) && FAIL_MEMORY(error);
    }
    bool drawn = has_3d ? draw_outputs(state, request, wanted & SHADED, error) &&
                              draw_outputs(state, request, wanted & ~SHADED, error)
                        : gpu_wait(device, error);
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
        request->options.real_time == last->options.real_time &&
        request->options.samples == last->options.samples &&
        request->options.no_denoise == last->options.no_denoise &&
        request->options.generated == last->options.generated &&
        !(request->options.real_time && renderer_habits_of(state).refining_frames > 0);
    return same_shading ? state->current : state->current & ~SHADED;
}

static bool update_outputs(renderer *state, const frame_request *request, uint32_t wanted,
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
    bool drawn = draw_frame(state, request, missing, error);
    drawn = drawn && (!request->to_window || show_in_window(state, request, missing, error));
    if (!drawn) {
        gpu_wait(device, NULL);
    }
    gpu_end_frame(device);
    timer_end_frame(&state->timer);
    state->frames += drawn;
    state->current = is_live_only(request) ? 0 : kept | missing;
    state->drawn_for = *request;
    state->drawn_from_scene_camera = !request->camera;
    return drawn || drop_stage(state);
}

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
    return update_outputs(state, request, wanted, error) &&
           outputs_copy(&state->pictures, wanted, frame, error);
}

bool renderer_borrow(renderer *state, const frame_request *request, dio_image *color,
                     dio_error *error) {
    if (!update_outputs(state, request, OUTPUT_BIT(OUTPUT_COLOR), error)) {
        return false;
    }
    *color = (dio_image){request->width, request->height, 4, DIO_SAMPLE_U8};
    color->pixels =
        is_abandoned(request) ? NULL : (void *)outputs_pixel(&state->pictures, OUTPUT_COLOR, 0, 0);
    return true;
}

bool renderer_draw(renderer *state, const frame_request *request, uint64_t *color,
                   dio_error *error) {
    frame_request unread = *request;
    unread.unread = true;
    if (!update_outputs(state, &unread, OUTPUT_BIT(OUTPUT_COLOR), error)) {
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
    bool drawn = update_outputs(state, &bound, wanted, error);
    *shown = state->window.shown;
    return drawn;
}

bool renderer_finish(renderer *state, bool *whole, dio_error *error) {
    if (!gpu_wait(state->context.device, error)) {
        return drop_stage(state);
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

bool renderer_pick(renderer *state, const frame_request *request, uint32_t x, uint32_t y,
                   dio_hit *hit, dio_error *error) {
    if (!update_outputs(state, request, PICKED, error)) {
        return false;
    }
    *hit = (dio_hit){0};
    const Sample *sample = outputs_pixel(&state->pictures, OUTPUT_HITS, x, y);
    if (sample->item == 0) {
        return true;
    }
    const dio_camera *camera = view_of(state, request).camera;
    viewpoint place = camera_viewpoint(camera);
    lens optics =
        camera_lens(camera, request->width, request->height, state->shown->drawn.items->bounds);
    const float *depth = outputs_pixel(&state->pictures, OUTPUT_DEPTH, x, y);
    dvec3 position =
        lens_unproject(&place, &optics, (vec2){(float)x + 0.5f, (float)y + 0.5f}, *depth);
    item_source source =
        sample->item & HAZE_ITEM    ? haze_source(state->shown->mist, sample->item ^ HAZE_ITEM)
        : sample->item & READY_ITEM ? sdf_source(&state->shown->sdfs, sample)
                                    : geometry_item_source(state->shown->shapes, sample->item - 1);
    *hit = (dio_hit){source.instance,
                     source.label,
                     source.part,
                     sample->primitive - source.first_primitive,
                     {position.x, position.y, position.z}};
    memcpy(hit->normal, outputs_pixel(&state->pictures, OUTPUT_NORMALS, x, y), sizeof hit->normal);
    dvec3 start = lens_unproject(&place, &optics, (vec2){(float)x + 0.5f, (float)y + 0.5f}, 0);
    hit->distance = dvec3_length(dvec3_sub(position, start));
    return true;
}

bool renderer_cast(renderer *state, const dio_ray *rays, size_t count, dio_hit *hits,
                   dio_error *error) {
    stage *shown = state->shown;
    const dio_camera *camera = view_of(state, &(frame_request){0}).camera;
    bool done = flat_layers_prepare(shown->layers, error) &&
                stage_prepare(shown, camera, false, error) &&
                cast_rays(shown, rays, count, hits, error);
    if (!done) {
        gpu_wait(state->context.device, NULL);
    }
    gpu_end_frame(state->context.device);
    return done || drop_stage(state);
}

void renderer_capabilities(const renderer *state, dio_capabilities *capabilities) {
    capabilities->device = gpu_traits_of(state->context.device)->device;
    capabilities->rays = state->context.rays;
    capabilities->raster = state->context.on_host ? DIO_RASTER_HOST : DIO_RASTER_HARDWARE;
}

void renderer_stats(const renderer *state, dio_stats *stats) {
    *stats = (dio_stats){.frames = state->frames,
                         .device_bytes = gpu_allocated_bytes(state->context.device),
                         .pass_count = state->timer.count,
                         .drawn_width = state->drawn_size[0],
                         .drawn_height = state->drawn_size[1]};
    memcpy(stats->passes, state->timer.passes, sizeof stats->passes);
}
