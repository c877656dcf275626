#include "render/paths/paths.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "render/paths/wave.h"
#include "render/rays/sky_table.h"
#include "render/sdf/rays.h"
#include "trace/denoiser.h"

#include "add_light.comp.h"
#include "begin_paths.comp.h"
#include "develop.comp.h"
#include "step_paths.comp.h"
#include "step_paths.comp.samplers.h"

enum {
    MOST_STEPS = 24,
    CPU_WAVE = 1 << 16, // Small enough for the last cache.
    CARD_WAVE = 1 << 21,
    GROUPS_IN_ROW = 1024,
};

struct paths {
    const render_context *context;
    pass_timer *timer;
    ray_queue queues[2];
    gpu_buffer *states[2];
    ray_queue shadow_queue;
    gpu_buffer *shadow_light;
    gpu_buffer *sky_table;
    bool lacks_denoiser;

    // The sums, and what they are of.
    gpu_buffer *planes;
    uint32_t sample_count;
    uint64_t revision;
    Camera camera;
};

paths *paths_new(const render_context *context, pass_timer *timer) {
    paths *state = calloc(1, sizeof *state);
    if (state) {
        *state = (paths){context, timer};
    }
    return state;
}

void paths_free(paths *state) {
    if (!state) {
        return;
    }
    gpu_buffer *buffers[] = {
        state->queues[0].buffer,    state->queues[1].buffer, state->states[0], state->states[1],
        state->shadow_queue.buffer, state->shadow_light,     state->sky_table, state->planes};
    for (size_t i = 0; i < sizeof buffers / sizeof(gpu_buffer *); i++) {
        gpu_buffer_free(state->context->device, buffers[i]);
    }
    free(state);
}

static uint32_t pixels_of(const paths_request *request) {
    return request->frame->camera.view.width * request->frame->camera.view.height;
}

static size_t planes_bytes(const paths_request *request) {
    bool catches = request->features.materials & USES_SHADOW_CATCHER;
    return sizeof(vec4) * pixels_of(request) * (catches ? PLANE_COUNT : PLANE_CAUGHT);
}

// A failure shows when the device is next waited for.
static void fit_queues(paths *state, uint32_t count) {
    const render_context *context = state->context;
    gpu *device = context->device;
    uint32_t capacity = MIN(count, gpu_traits_of(device)->like_cpu ? CPU_WAVE : CARD_WAVE);
    for (int i = 0; i < 2; i++) {
        ray_queue_fit(context, &state->queues[i], capacity);
        gpu_buffer_fit(device, &state->states[i], (size_t)capacity * PATH_STATE_BYTES,
                       GPU_MEMORY_DEVICE);
    }
    ray_queue_fit(context, &state->shadow_queue, capacity);
    gpu_buffer_fit(device, &state->shadow_light, capacity * sizeof(vec4), GPU_MEMORY_DEVICE);
}

static bool start_afresh(paths *state, const paths_request *request, dio_error *error) {
    const render_context *context = state->context;
    gpu *device = context->device;
    state->sample_count = 0;
    state->revision = 0;
    if (!gpu_buffer_fit(device, &state->planes, planes_bytes(request), GPU_MEMORY_DEVICE)) {
        return gpu_explain_failure(device, error);
    }
    gpu_barrier(device);
    gpu_buffer_fill(device, state->planes, 0, planes_bytes(request), 0);
    if (request->features.frame & HAS_SURROUNDINGS &&
        !sky_table_build(context, request->frame, &state->sky_table, error)) {
        return false;
    }
    state->revision = request->revision;
    state->camera = request->frame->camera;
    return true;
}

static void run_on_wave(gpu *device, gpu_shader shader, gpu_address frame, const Wave *wave,
                        uint32_t count) {
    gpu_address arguments[] = {frame, gpu_scratch_copy(device, wave, sizeof *wave)};
    uint32_t groups = divide_up(count, 64);
    gpu_barrier(device);
    gpu_dispatch(device, shader, arguments, sizeof arguments, MIN(groups, GROUPS_IN_ROW),
                 divide_up(groups, GROUPS_IN_ROW));
}

static void point_at_step(const paths *state, uint32_t step, Wave *wave) {
    wave->step = step;
    wave->rays = gpu_buffer_address(state->queues[step % 2].buffer);
    wave->states = gpu_buffer_address(state->states[step % 2]);
    wave->next_rays = gpu_buffer_address(state->queues[1 - step % 2].buffer);
    wave->next_states = gpu_buffer_address(state->states[1 - step % 2]);
}

static bool run_wave(paths *state, const paths_request *request, const path_seeds *seeds, Wave wave,
                     dio_error *error) {
    const render_context *context = state->context;
    gpu *device = context->device;
    shade_features features = request->features;
    Shading shading = *request->frame;
    if (request->drawn->marched &&
        !sdf_fit_ray_surfaces(request->drawn->marched, wave.capacity, &shading)) {
        return gpu_explain_failure(device, error);
    }
    gpu_address frame = gpu_scratch_copy(device, &shading, sizeof shading);
    point_at_step(state, 0, &wave);
    timer_pass(state->timer, "paths");
    gpu_barrier(device);
    ray_queue_clear(context, &state->queues[0]);
    run_on_wave(device, seeds->begin, frame, &wave, wave.pixel_count);
    for (uint32_t step = 0; step < seeds->steps; step++) {
        const ray_queue *queue = &state->queues[step % 2];
        if (!ray_scene_trace(request->traced, request->drawn, queue, false, error)) {
            return false;
        }
        uint32_t count = ray_queue_most(context, queue);
        if (count == 0) {
            break;
        }
        point_at_step(state, step, &wave);
        gpu_barrier(device);
        ray_queue_clear(context, &state->queues[1 - step % 2]);
        ray_queue_clear(context, &state->shadow_queue);
        run_on_wave(device,
                    TEXTURED_SHADER(context, step_paths_comp, features.materials,
                                    features.frame | HAS_FREE_RAYS),
                    frame, &wave, count);
        if (!ray_scene_trace(request->traced, request->drawn, &state->shadow_queue, true, error)) {
            return false;
        }
        run_on_wave(device, GPU_SHADER(add_light_comp, 0), frame, &wave,
                    ray_queue_most(context, &state->shadow_queue));
    }
    return gpu_submit(device, error);
}

bool paths_follow(paths *state, const paths_request *request, const path_seeds *seeds,
                  dio_error *error) {
    fit_queues(state, seeds->end - seeds->first);
    Wave wave = {
        .shadow_rays = gpu_buffer_address(state->shadow_queue.buffer),
        .shadow_light = gpu_buffer_address(state->shadow_light),
        .planes = seeds->sums,
        .sky_table = seeds->sky_table,
        .extents = request->drawn->items->extents,
        .start = seeds->start,
        .eye = request->space.eye,
        .capacity = state->shadow_queue.capacity,
        .first_pixel = seeds->first,
        .plane_size = pixels_of(request),
        .sample_index = seeds->sample,
    };
    for (; wave.first_pixel < seeds->end; wave.first_pixel += wave.capacity) {
        wave.pixel_count = MIN(wave.capacity, seeds->end - wave.first_pixel);
        if (!run_wave(state, request, seeds, wave, error)) {
            return false;
        }
    }
    return true;
}

static bool add_sample(paths *state, const paths_request *request, dio_error *error) {
    path_seeds seeds = {
        .begin = GPU_SHADER(begin_paths_comp, 0, request->features.frame & HAS_ORTHOGRAPHIC_CAMERA),
        .end = pixels_of(request),
        .sums = gpu_buffer_address(state->planes),
        .sky_table = gpu_buffer_address(state->sky_table),
        .sample = state->sample_count++,
        .steps = MOST_STEPS,
    };
    return paths_follow(state, request, &seeds, error);
}

// A shadow is denoised as the grey picture of the share of light that arrived.
static bool denoise_caught(denoiser_job job, vec4 *caught, dio_error *error) {
    size_t size = (size_t)job.width * job.height;
    for (size_t i = 0; i < size; i++) {
        float share = caught[i].y > 0 ? MIN(caught[i].x / caught[i].y, 1) : 1;
        caught[i] = (vec4){share, share, share, caught[i].z};
    }
    job.light = caught;
    bool denoised = denoise_still(&job, error);
    for (size_t i = 0; i < size; i++) {
        // The denoiser leaves open ground a hair short of white.
        caught[i] = (vec4){caught[i].y, 0.99f, caught[i].w};
    }
    return denoised;
}

static bool denoise_planes(const paths *state, const paths_request *request, vec4 *planes,
                           dio_error *error) {
    size_t size = pixels_of(request);
    const View *view = &request->frame->camera.view;
    vec4 *light = planes + PLANE_SCENE * size;
    denoiser_job job = {view->width,
                        view->height,
                        pool_size(state->context->workers),
                        light,
                        planes + PLANE_ALBEDO * size,
                        planes + PLANE_NORMAL * size};
    if (!denoise_still(&job, error)) {
        return false;
    }
    // It spreads a little light to where there is no surface, and so over an exact background.
    bool adds_light = request->frame->fog_density > 0 || request->features.materials & USES_UNLIT;
    for (size_t i = 0; i < size; i++) {
        bool is_faint = light[i].x + light[i].y + light[i].z < 0.01f;
        light[i] = light[i].w == 0 && (is_faint || !adds_light) ? (vec4){0} : light[i];
    }
    return !(request->features.materials & USES_SHADOW_CATCHER) ||
           denoise_caught(job, planes + PLANE_CAUGHT * size, error);
}

// Leaves *means NULL, without an error, where there is no denoiser.
static bool denoise(paths *state, const paths_request *request, gpu_buffer **means,
                    dio_error *error) {
    gpu *device = state->context->device;
    timer_pass(state->timer, "denoise");
    size_t bytes = planes_bytes(request);
    *means = gpu_buffer_new(device, bytes, GPU_MEMORY_SHARED);
    gpu_barrier(device);
    gpu_buffer_copy(device, *means, 0, state->planes, 0, bytes);
    if (!gpu_wait(device, error)) {
        return false;
    }
    float *values = gpu_buffer_mapped(*means);
    for (size_t i = 0; i < bytes / sizeof(float); i++) {
        values[i] /= (float)state->sample_count;
    }
    dio_error failure;
    if (denoise_planes(state, request, gpu_buffer_mapped(*means), &failure)) {
        return true;
    }
    gpu_buffer_free(device, *means);
    *means = NULL;
    if (failure.code != DIO_UNSUPPORTED) {
        return FAIL(error, failure.code, "%s", failure.message);
    }
    state->lacks_denoiser = true;
    log_warning(&state->context->log, "the picture is not denoised: %s", failure.message);
    return true;
}

static bool develop(paths *state, const paths_request *request, dio_error *error) {
    gpu *device = state->context->device;
    gpu_buffer *means = NULL;
    bool developed =
        !request->denoises || state->lacks_denoiser || denoise(state, request, &means, error);
    if (developed) {
        Wave wave = {.planes = gpu_buffer_address(means ? means : state->planes),
                     .plane_size = pixels_of(request),
                     .weight = means ? 1 : 1 / (float)state->sample_count};
        shade_features features = request->features;
        shade_run(device,
                  GPU_SHADER(develop_comp, features.materials & USES_SHADOW_CATCHER,
                             features.frame & (HAS_SURROUNDINGS | HAS_ORTHOGRAPHIC_CAMERA)),
                  request->frame, gpu_scratch_copy(device, &wave, sizeof wave));
    }
    gpu_buffer_free(device, means);
    return developed;
}

bool paths_draw(paths *state, const paths_request *request, dio_error *error) {
    // NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): other bits only cost a fresh start.
    bool same_view = memcmp(&state->camera, &request->frame->camera, sizeof(Camera)) == 0;
    bool goes_on = same_view && state->revision == request->revision &&
                   (request->samples == 0 || request->samples >= state->sample_count);
    if (!goes_on && !start_afresh(state, request, error)) {
        return false;
    }
    uint32_t wanted = request->samples ? request->samples : state->sample_count + 1;
    while (state->sample_count < wanted) {
        if (!add_sample(state, request, error)) {
            state->revision = 0;
            return false;
        }
    }
    return develop(state, request, error);
}
