// The checks that come before any kind of target draws.
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "target/target.h"

void dio_frame_free(dio_frame *frame) {
    if (frame) {
        dio_image_free(&frame->color);
        dio_image_free(&frame->light);
        dio_image_free(&frame->depth);
        dio_image_free(&frame->normals);
        dio_image_free(&frame->ids);
        dio_image_free(&frame->motion);
    }
}

// Gives a camera the defaults and the checks that it would get in a batch.
static bool complete_camera(const dio_camera *given, dio_camera *complete, dio_error *error) {
    dio_batch *batch = batch_new(NULL);
    dio_set_camera(batch, given);
    bool sound = batch_is_sound(batch, error);
    if (sound) {
        size_t count = 0;
        *complete = *(const dio_camera *)batch_operations(batch, &count)->record;
    }
    dio_batch_free(batch);
    return sound;
}

static bool complete_cameras(const dio_camera *given, capture_request *request, dio_error *error) {
    request->cameras = calloc(request->count, sizeof *request->cameras);
    if (!request->cameras) {
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < request->count; i++) {
        if (!complete_camera(&given[i], &request->cameras[i], error)) {
            return FAIL_AT(error, "camera %zu", i);
        }
    }
    return true;
}

bool capture_check_options(const dio_capture_options *options, dio_error *error) {
    if (options->samples > LIMIT_SAMPLES) {
        return FAIL(error, DIO_PAST_LIMIT, "%u samples were asked for, and the limit is %d",
                    options->samples, LIMIT_SAMPLES);
    }
    return true;
}

static bool capture(dio_target *target, const dio_capture_options *options,
                    const dio_camera *cameras, size_t count, dio_frame *frames, dio_error *error) {
    if (!frames) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the frame to fill is NULL");
    }
    for (size_t i = 0; i < count; i++) {
        frames[i] = (dio_frame){0};
    }
    capture_request request = {.count = count, .frames = frames};
    if (options) {
        request.options = *options;
    }
    bool done = target_check(target, error) && capture_check_options(&request.options, error) &&
                (!cameras || complete_cameras(cameras, &request, error)) &&
                target->kind->capture(target->state, &request, error);
    if (done && !request.options.no_color) {
        pthread_mutex_lock(&target->lock);
        recorder_samples(target->recorder, request.options.samples);
        target_unlock(target);
    }
    free(request.cameras);
    for (size_t i = 0; !done && i < count; i++) {
        dio_frame_free(&frames[i]);
    }
    return done;
}

bool dio_capture(dio_target *target, const dio_capture_options *options, dio_frame *frame,
                 dio_error *error) {
    return capture(target, options, NULL, 1, frame, error);
}

bool dio_capture_views(dio_target *target, const dio_capture_options *options,
                       const dio_camera *cameras, size_t count, dio_frame *frames,
                       dio_error *error) {
    if (count == 0) {
        return target_check(target, error);
    }
    if (count > LIMIT_VIEWS) {
        return FAIL(error, DIO_PAST_LIMIT, "%zu views were asked for, and the limit is %d", count,
                    LIMIT_VIEWS);
    }
    if (!cameras) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the cameras are NULL");
    }
    return capture(target, options, cameras, count, frames, error);
}

bool dio_pick(dio_target *target, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error) {
    if (!hit) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the hit to fill is NULL");
    }
    *hit = (dio_hit){0};
    return target_check(target, error) && target->kind->pick(target->state, x, y, hit, error);
}

static bool check_ray(const dio_ray *ray, dio_error *error) {
    const double farthest = 1e15;
    bool has_length = false;
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(ray->origin[axis]) <= farthest)) {
            return FAIL(error, DIO_BAD_VALUE, "its origin has %g, and must be within %g of zero",
                        ray->origin[axis], farthest);
        }
        if (!isfinite(ray->direction[axis])) {
            return FAIL(error, DIO_BAD_VALUE, "its direction has %g, and must be finite",
                        ray->direction[axis]);
        }
        has_length |= ray->direction[axis] != 0;
    }
    return (has_length || FAIL(error, DIO_BAD_VALUE, "its direction must not be zero")) &&
           (ray->max_distance >= 0 ||
            FAIL(error, DIO_BAD_VALUE,
                 "max_distance is %g, and must be positive, or 0 for no limit", ray->max_distance));
}

bool dio_cast_rays(dio_target *target, const dio_ray *rays, size_t count, dio_hit *hits,
                   dio_error *error) {
    if (count == 0) {
        return target_check(target, error);
    }
    if (count > LIMIT_RAYS) {
        return FAIL(error, DIO_PAST_LIMIT, "%zu rays were given, and the limit is %d", count,
                    LIMIT_RAYS);
    }
    if (!rays || !hits) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the %s are NULL", rays ? "hits to fill" : "rays");
    }
    memset(hits, 0, count * sizeof *hits);
    for (size_t i = 0; i < count; i++) {
        if (!check_ray(&rays[i], error)) {
            return FAIL_AT(error, "ray %zu", i);
        }
    }
    return target_check(target, error) &&
           target->kind->cast(target->state, rays, count, hits, error);
}
