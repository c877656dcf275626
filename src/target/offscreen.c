// The offscreen target. Its renderer takes the scene's changes just before each picture.
#include "target/offscreen.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"

typedef struct capture_job {
    dio_target *target;
    const capture_request *request;
} capture_job;

typedef struct pick_job {
    dio_target *target;
    uint32_t x;
    uint32_t y;
    dio_hit *hit;
} pick_job;

typedef struct cast_job {
    dio_target *target;
    const dio_ray *rays;
    size_t count;
    dio_hit *hits;
} cast_job;

static bool resolve_cameras(const scene *source, const capture_request *request, dio_error *error) {
    for (size_t i = 0; request->cameras && i < request->count; i++) {
        if (!scene_resolve_camera(source, &request->cameras[i])) {
            return FAIL(error, DIO_BAD_KEY, "camera %zu: its parent %" PRIu64 " is no instance", i,
                        request->cameras[i].parent);
        }
    }
    return true;
}

// All that a frame reads under the scene's lock.
static bool catch_up(dio_target *target, renderer *drawing, const capture_request *request,
                     frame_request *frame, dio_error *error) {
    if (!target_lock_evaluated(target, error)) {
        return false;
    }
    *frame = (frame_request){target->width, target->height, request->options};
    bool synced = resolve_cameras(target->scene, request, error) &&
                  renderer_sync(drawing, target->scene, error);
    target_unlock(target);
    return synced;
}

static bool run_capture(renderer *drawing, void *context, dio_error *error) {
    const capture_job *job = context;
    const capture_request *request = job->request;
    frame_request frame;
    bool done = catch_up(job->target, drawing, request, &frame, error);
    for (size_t i = 0; done && i < request->count; i++) {
        frame.camera = request->cameras ? &request->cameras[i] : NULL;
        dio_frame_free(&request->frames[i]); // From a run that lost its device.
        done = renderer_capture(drawing, &frame, &request->frames[i], error);
    }
    return done;
}

static bool run_pick(renderer *drawing, void *context, dio_error *error) {
    const pick_job *job = context;
    frame_request frame;
    if (!catch_up(job->target, drawing, &(capture_request){0}, &frame, error)) {
        return false;
    }
    if (job->x >= frame.width || job->y >= frame.height) {
        return FAIL(error, DIO_BAD_INDEX, "pixel %u, %u is outside the picture, which is %ux%u",
                    job->x, job->y, frame.width, frame.height);
    }
    return renderer_pick(drawing, &frame, job->x, job->y, job->hit, error);
}

static bool run_cast(renderer *drawing, void *context, dio_error *error) {
    const cast_job *job = context;
    return catch_up(job->target, drawing, &(capture_request){0}, &(frame_request){0}, error) &&
           renderer_cast(drawing, job->rays, job->count, job->hits, error);
}

static void *offscreen_open(dio_target *target, const dio_options *options, dio_error *error) {
    offscreen *state = malloc(sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *state = (offscreen){target, render_thread_new(options, error)};
    if (!state->thread) {
        free(state);
        return NULL;
    }
    return state;
}

static void offscreen_close(void *state) {
    const offscreen *self = state;
    render_thread_free(self->thread);
    free(state);
}

static bool offscreen_capture(void *state, const capture_request *request, dio_error *error) {
    const offscreen *self = state;
    capture_job job = {self->target, request};
    return render_thread_run(self->thread, run_capture, &job, error);
}

static bool offscreen_pick(void *state, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error) {
    const offscreen *self = state;
    pick_job job = {self->target, x, y, hit};
    return render_thread_run(self->thread, run_pick, &job, error);
}

static bool offscreen_cast(void *state, const dio_ray *rays, size_t count, dio_hit *hits,
                           dio_error *error) {
    const offscreen *self = state;
    cast_job job = {self->target, rays, count, hits};
    return render_thread_run(self->thread, run_cast, &job, error);
}

static void offscreen_capabilities(void *state, dio_capabilities *capabilities) {
    const offscreen *self = state;
    render_thread_capabilities(self->thread, capabilities);
}

static void offscreen_stats(void *state, dio_stats *stats) {
    const offscreen *self = state;
    render_thread_stats(self->thread, stats);
}

const target_kind offscreen_kind = {
    .open = offscreen_open,
    .close = offscreen_close,
    .capture = offscreen_capture,
    .pick = offscreen_pick,
    .cast = offscreen_cast,
    .capabilities = offscreen_capabilities,
    .stats = offscreen_stats,
};
