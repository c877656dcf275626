// Opening the device, and keeping the stage in step with the scene.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "render/plan/guard.h"
#include "render/renderer/state.h"
#include "render/sharing/feeds.h"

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
        !((context->guard = guard_new(context->device, &context->log)) || FAIL_MEMORY(error)) ||
        !((state->passes = frame_passes_new(context, &state->timer)) || FAIL_MEMORY(error))) {
        renderer_free(state);
        return NULL;
    }
    return state;
}

bool renderer_drop_stage(renderer *state) {
    stage_free(state->shown);
    state->shown = NULL;
    temporal_free(state->history);
    state->history = NULL;
    frame_passes_empty(state->passes);
    state->current = 0;
    outputs_free(&state->pictures, state->context.device);
    gpu_buffer_free(state->context.device, state->small_picture);
    state->small_picture = NULL;
    return false;
}

void renderer_free(renderer *state) {
    if (!state) {
        return;
    }
    renderer_drop_stage(state);
    frame_passes_free(state->passes);
    if (state->context.device) {
        renderer_detach(state);
        feeds_free(state->context.fed);
        guard_free(state->context.guard);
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
        renderer_drop_stage(state);
        state->context.on_host = on_host;
    }
    if (!state->shown) {
        state->shown = stage_new(&state->context);
        scene_change_everything(source);
    }
    if (!state->shown || !stage_sync(state->shown, source)) {
        renderer_drop_stage(state);
        return FAIL_MEMORY(error);
    }
    scene_forget_changes(source);
    state->evaluations = scene_evaluations(source);
    state->current = 0;
    return true;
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
    if (state->shown) {
        solid_fields_count(state->shown->solids, stats);
    }
}
