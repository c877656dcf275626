// The calls that need a target.
#include <stdlib.h>

#include "calls.h"

typedef struct submit_call {
    byte_span stream;
} submit_call;

static bool submit(dio_target *target, void *data, dio_error *error) {
    const submit_call *self = data;
    dio_batch *batch = dio_batch_new(target);
    // A batch that fails to decode is spoilt, and dio_submit says why.
    dio_batch_decode(batch, self->stream.at, self->stream.size, error);
    return dio_submit(target, batch, error);
}

typedef struct keys_call {
    uint32_t count;
    dio_key first;
} keys_call;

static bool new_keys(dio_target *target, void *data, dio_error *error) {
    keys_call *self = data;
    dio_batch *batch = dio_batch_new(target);
    self->first = dio_new_keys(batch, self->count);
    dio_batch_free(batch);
    return self->first || refuse(error, DIO_OUT_OF_MEMORY, "memory ran out");
}

typedef struct load_call {
    const char *path;
    byte_span contents;
    dio_load_options options;
    dio_model model;
    dio_model *loaded;
} load_call;

static bool load(dio_target *target, void *data, dio_error *error) {
    load_call *self = data;
    self->options.bytes = self->contents.at;
    self->options.size = self->contents.size;
    self->loaded = dio_load(target, self->path, &self->options, error);
    if (self->loaded) {
        self->model = *self->loaded;
    }
    return self->loaded;
}

static void finish_load(void *data) {
    dio_model_free(((load_call *)data)->loaded);
}

typedef struct recording_call {
    const char *path;
    const char *allowed_folder;
} recording_call;

static bool load_recording(dio_target *target, void *data, dio_error *error) {
    const recording_call *self = data;
    dio_recording *recording = dio_recording_open(self->path, NULL, error);
    bool played = recording && dio_recording_allow_folder(recording, self->allowed_folder, error) &&
                  dio_recording_play_rest(recording, target, NULL, error);
    dio_recording_close(recording);
    return played;
}

typedef struct capture_call {
    dio_capture_options options;
    const dio_camera *cameras; // NULL for the scene's own.
    uint32_t camera_count;
    dio_frame *frames;
    uint32_t frame_count;
} capture_call;

static bool capture(dio_target *target, void *data, dio_error *error) {
    capture_call *self = data;
    uint32_t count = self->cameras ? self->camera_count : 1;
    self->frames = calloc((size_t)count + 1, sizeof *self->frames);
    if (!self->frames) {
        return refuse(error, DIO_OUT_OF_MEMORY, "memory ran out");
    }
    self->frame_count = count;
    return self->cameras ? dio_capture_views(target, &self->options, self->cameras, count,
                                             self->frames, error)
                         : dio_capture(target, &self->options, self->frames, error);
}

static void finish_capture(void *data) {
    capture_call *self = data;
    for (uint32_t i = 0; i < self->frame_count; i++) {
        dio_frame_free(&self->frames[i]);
    }
    free(self->frames);
}

typedef struct pick_call {
    uint32_t x;
    uint32_t y;
    dio_hit hit;
} pick_call;

static bool pick(dio_target *target, void *data, dio_error *error) {
    pick_call *self = data;
    return dio_pick(target, self->x, self->y, &self->hit, error);
}

typedef struct cast_call {
    const dio_ray *rays;
    uint32_t count;
    dio_hit *hits;
} cast_call;

static bool cast(dio_target *target, void *data, dio_error *error) {
    cast_call *self = data;
    self->hits = calloc((size_t)self->count + 1, sizeof *self->hits);
    return self->hits ? dio_cast_rays(target, self->rays, self->count, self->hits, error)
                      : refuse(error, DIO_OUT_OF_MEMORY, "memory ran out");
}

static void finish_cast(void *data) {
    free(((cast_call *)data)->hits);
}

typedef struct resize_call {
    uint32_t width;
    uint32_t height;
} resize_call;

static bool resize(dio_target *target, void *data, dio_error *error) {
    const resize_call *self = data;
    return dio_resize(target, self->width, self->height, error);
}

static bool restart(dio_target *target, UNUSED void *data, dio_error *error) {
    return dio_restart(target, error);
}

// The questions, which cannot fail.
typedef struct question {
    bool found;
    int64_t process;
    double low[3];
    double high[3];
    double direction[3];
    dio_camera camera;
    dio_environment environment;
    dio_effects effects;
    dio_capabilities capabilities;
    dio_stats stats;
} question;

#define QUESTION(name, answer)                                                                     \
    static bool name(dio_target *target, void *data, dio_error *error) {                           \
        question *self = data;                                                                     \
        (void)error;                                                                               \
        answer;                                                                                    \
        return true;                                                                               \
    }

static const double *unless_zero(const double vector[3]) {
    return vector[0] != 0 || vector[1] != 0 || vector[2] != 0 ? vector : NULL;
}

QUESTION(bounds, self->found = dio_scene_bounds(target, self->low, self->high))
QUESTION(camera, self->found = dio_get_camera(target, &self->camera))
QUESTION(framing, dio_camera_frame(&self->camera, target, unless_zero(self->direction)))
QUESTION(environment, dio_get_environment(target, &self->environment))
QUESTION(effects, dio_get_effects(target, &self->effects))
QUESTION(capabilities, dio_get_capabilities(target, &self->capabilities))
QUESTION(stats, dio_get_stats(target, &self->stats))
QUESTION(host_process, self->process = dio_host_process(target))

const call target_calls[] = {
    {"submit", sizeof(submit_call), submit, SHAPE(VALUE(submit_call, stream)), NOTHING},
    {"new_keys", sizeof(keys_call), new_keys, SHAPE(VALUE(keys_call, count)),
     SHAPE(VALUE(keys_call, first))},
    {"load", sizeof(load_call), load,
     SHAPE(VALUE(load_call, path), VALUE(load_call, contents),
           STRUCT(load_call, options, load_options_shape)),
     SHAPE(STRUCT(load_call, model, model_shape)), finish_load},
    {"load_recording", sizeof(recording_call), load_recording,
     SHAPE(VALUE(recording_call, path), VALUE(recording_call, allowed_folder)), NOTHING},
    {"capture", sizeof(capture_call), capture,
     SHAPE(STRUCT(capture_call, options, capture_options_shape),
           LIST(capture_call, cameras, camera_count, FORM_POINTER, camera_shape)),
     SHAPE(LIST(capture_call, frames, frame_count, FORM_POINTER, frame_shape)), finish_capture},
    {"pick", sizeof(pick_call), pick, SHAPE(VALUE(pick_call, x), VALUE(pick_call, y)),
     SHAPE(STRUCT(pick_call, hit, hit_shape))},
    {"cast_rays", sizeof(cast_call), cast,
     SHAPE(LIST(cast_call, rays, count, FORM_POINTER, ray_shape)),
     SHAPE(LIST(cast_call, hits, count, FORM_POINTER, hit_shape)), finish_cast},
    {"resize", sizeof(resize_call), resize,
     SHAPE(VALUE(resize_call, width), VALUE(resize_call, height)), NOTHING},
    {"restart", 0, restart, NOTHING, NOTHING},
    {"bounds", sizeof(question), bounds, NOTHING,
     SHAPE(VALUE(question, found), VECTOR(question, low), VECTOR(question, high))},
    {"camera", sizeof(question), camera, NOTHING,
     SHAPE(VALUE(question, found), STRUCT(question, camera, camera_shape))},
    {"framing", sizeof(question), framing,
     SHAPE(STRUCT(question, camera, camera_shape), VECTOR(question, direction)),
     SHAPE(STRUCT(question, camera, camera_shape))},
    {"environment", sizeof(question), environment, NOTHING,
     SHAPE(STRUCT(question, environment, environment_shape))},
    {"effects", sizeof(question), effects, NOTHING,
     SHAPE(STRUCT(question, effects, effects_shape))},
    {"capabilities", sizeof(question), capabilities, NOTHING,
     SHAPE(STRUCT(question, capabilities, capabilities_shape))},
    {"stats", sizeof(question), stats, NOTHING, SHAPE(STRUCT(question, stats, stats_shape))},
    {"host_process", sizeof(question), host_process, NOTHING, SHAPE(VALUE(question, process))},
    {0},
};
