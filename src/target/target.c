// Opening a target, changing its scene, and asking about it.
#include "target/target.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/os/cpu.h"
#include "diorama/recording.h"
#include "diorama/web.h"
#include "target/framing.h"

const char *dio_version(void) {
    return DIORAMA_VERSION;
}

uint32_t dio_default_threads(void) {
    uint32_t usable = cpu_usable_count();
    return MIN(usable, LIMIT_THREADS);
}

bool target_check(const dio_target *target, dio_error *error) {
    if (!target) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the target is NULL");
    }
    return target->process == getpid() ||
           FAIL(error, DIO_UNSUPPORTED,
                "the target was opened before a fork, and belongs to the parent process");
}

bool target_lock_evaluated(dio_target *target, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    pthread_mutex_lock(&target->lock);
    if (!scene_evaluate(target->scene)) {
        target_unlock(target);
        return FAIL_MEMORY(error);
    }
    return true;
}

void target_unlock(dio_target *target) {
    pthread_mutex_unlock(&target->lock);
}

static bool check_size(uint32_t width, uint32_t height, dio_error *error) {
    bool too_large = width > LIMIT_PICTURE_SIDE || height > LIMIT_PICTURE_SIDE;
    if (too_large || width == 0 || height == 0) {
        return FAIL(error, too_large ? DIO_PAST_LIMIT : DIO_BAD_VALUE,
                    "the size is %ux%u, and each side must be from 1 to %d", width, height,
                    LIMIT_PICTURE_SIDE);
    }
    return true;
}

static bool check_options(const dio_options *options, dio_error *error) {
    if (options->threads > LIMIT_THREADS) {
        return FAIL(error, DIO_PAST_LIMIT, "%u threads were asked for, and the limit is %d",
                    options->threads, LIMIT_THREADS);
    }
    if ((unsigned)options->raster > DIO_RASTER_HOST) {
        return FAIL(error, DIO_BAD_VALUE, "raster is %d, which is no dio_raster", options->raster);
    }
    if ((unsigned)options->start > DIO_START_ON_DEMAND) {
        return FAIL(error, DIO_BAD_VALUE, "start is %d, which is no dio_start", options->start);
    }
    return check_size(options->width, options->height, error);
}

static const target_kind *kind_for(const dio_options *options) {
    if (options->host) {
        return &hosted_kind;
    }
    return options->window || options->terminal || options->sink.show ? &live_kind
                                                                      : &offscreen_kind;
}

static void free_target(dio_target *target) {
    dio_record_stop(target, NULL);
    web_server_close(target->server);
    if (target->state) {
        target->kind->close(target->state);
    }
    if (target->scene) {
        scene_free(target->scene);
    }
    event_queue_free(target->events);
    pthread_mutex_destroy(&target->lock);
    pthread_mutex_destroy(&target->load_lock);
    free(target);
}

// The server stays in this process, beside the scene, so its address outlives a host.
static void *open_kind(dio_target *target, dio_options options, dio_error *error) {
    if (options.serve && options.start == DIO_START_NOW && target->kind != &live_kind) {
        options.start = DIO_START_ON_DEMAND;
    }
    options.serve = 0;
    return target->kind->open(target, &options, error);
}

static bool start_extras(dio_target *target, const dio_options *options, dio_error *error) {
    if (options->serve) {
        target->server = web_server_open(target, options, error);
    }
    return (!options->serve || target->server) &&
           (!options->record || dio_record_start(target, options->record, error));
}

dio_target *dio_open(const dio_options *options, dio_error *error) {
    dio_options chosen = options ? *options : (dio_options){0};
    chosen.width = chosen.width ? chosen.width : 1280;
    chosen.height = chosen.height ? chosen.height : 720;
    if (!check_options(&chosen, error)) {
        return NULL;
    }
    dio_target *target = malloc(sizeof *target);
    if (!target) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *target = (dio_target){
        .kind = kind_for(&chosen),
        .log = chosen.log,
        .events = event_queue_new(),
        .process = getpid(),
        .load_lock = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .scene = scene_new(),
        .width = chosen.width,
        .height = chosen.height,
    };
    if ((target->scene && target->events) || FAIL_MEMORY(error)) {
        target->state = open_kind(target, chosen, error);
    }
    if (!target->state || !start_extras(target, &chosen, error)) {
        free_target(target);
        return NULL;
    }
    return target;
}

void dio_close(dio_target *target) {
    if (target_check(target, NULL)) {
        free_target(target);
    }
}

dio_batch *dio_batch_new(dio_target *target) {
    return batch_new(target ? &target->ids : NULL);
}

bool target_apply(dio_target *target, const dio_batch *batch, dio_error *error) {
    if (!batch_is_sound(batch, error) || !scene_apply(target->scene, batch, error)) {
        return false;
    }
    if (target->kind->applied) {
        target->kind->applied(target->state, batch);
    }
    recorder_size(target->recorder, target->width, target->height); // A window may have changed it.
    recorder_batch(target->recorder, batch);
    web_server_applied(target->server, batch);
    return true;
}

static void note_what_the_program_chose(staging *staged, const dio_batch *batch) {
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        if (operations[i].code == OP_SET_CAMERA) {
            staged->program_camera = true;
        } else if (operations[i].code == OP_SET_ENVIRONMENT) {
            staged->program_environment = true;
            staged->studio = false;
        } else if (operations[i].code == OP_SET_EFFECTS) {
            staged->program_effects = true;
        } else if (operations[i].code == OP_CLEAR) {
            *staged = (staging){0};
        }
    }
}

bool dio_submit(dio_target *target, dio_batch *batch, dio_error *error) {
    bool applied = target_check(target, error);
    if (applied) {
        pthread_mutex_lock(&target->lock);
        applied = target_apply(target, batch, error);
        if (applied) {
            note_what_the_program_chose(&target->staged, batch);
        }
        target_unlock(target);
    }
    dio_batch_free(batch);
    return applied;
}

dio_batch *dio_snapshot(dio_target *target, dio_error *error) {
    if (!target_check(target, error)) {
        return NULL;
    }
    dio_batch *batch = dio_batch_new(target);
    pthread_mutex_lock(&target->lock);
    scene_snapshot(target->scene, batch);
    target_unlock(target);
    if (!batch_is_sound(batch, error)) {
        dio_batch_free(batch);
        return NULL;
    }
    return batch;
}

bool dio_resize(dio_target *target, uint32_t width, uint32_t height, dio_error *error) {
    if (!target_check(target, error) || !check_size(width, height, error)) {
        return false;
    }
    display_change change = {DISPLAY_SIZE, .width = width, .height = height};
    if (target->kind->change_display &&
        !target->kind->change_display(target->state, &change, error)) {
        return false;
    }
    pthread_mutex_lock(&target->lock);
    target->width = width;
    target->height = height;
    recorder_size(target->recorder, width, height);
    web_server_change(target->server, &change);
    target_unlock(target);
    return true;
}

void dio_get_size(dio_target *target, uint32_t *width, uint32_t *height) {
    if (target_check(target, NULL) && width && height) {
        pthread_mutex_lock(&target->lock);
        *width = target->width;
        *height = target->height;
        target_unlock(target);
    }
}

const char *dio_get_url(dio_target *target) {
    return target_check(target, NULL) ? web_server_url(target->server) : NULL;
}

bool dio_scene_bounds(dio_target *target, double low[3], double high[3]) {
    if (!target || !low || !high || !target_lock_evaluated(target, NULL)) {
        return false;
    }
    box bounds = framing_bounds(target->scene);
    target_unlock(target);
    if (box_is_empty(bounds)) {
        return false;
    }
    dvec3_store(bounds.low, low);
    dvec3_store(bounds.high, high);
    return true;
}

double dio_scene_time(dio_target *target) {
    if (!target) {
        return 0;
    }
    pthread_mutex_lock(&target->lock);
    double time = scene_tick_time(target->scene);
    target_unlock(target);
    return time;
}

bool dio_get_camera(dio_target *target, dio_camera *camera) {
    if (!target || !camera || !target_lock_evaluated(target, NULL)) {
        return false;
    }
    bool found = scene_camera(target->scene, camera);
    target_unlock(target);
    return found;
}

// Marks the zeros of a field whose default is something else as meant.
static void keep_zeros(float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] = values[i] == 0 ? DIO_ZERO : values[i];
    }
}

void dio_get_environment(dio_target *target, dio_environment *environment) {
    if (!target_check(target, NULL) || !environment) {
        return;
    }
    pthread_mutex_lock(&target->lock);
    *environment = *scene_environment(target->scene);
    target_unlock(target);
    keep_zeros(&environment->intensity, 1);
    keep_zeros(environment->zenith_color, 3);
    keep_zeros(environment->horizon_color, 3);
    keep_zeros(environment->ground_color, 3);
    keep_zeros(environment->background_color, 3);
    keep_zeros(environment->fog_color, 3);
}

void dio_get_effects(dio_target *target, dio_effects *effects) {
    if (!target_check(target, NULL) || !effects) {
        return;
    }
    pthread_mutex_lock(&target->lock);
    *effects = *scene_effects(target->scene);
    target_unlock(target);
    keep_zeros(&effects->bloom_strength, 1);
    keep_zeros(&effects->contrast, 1);
}

void dio_get_capabilities(dio_target *target, dio_capabilities *capabilities) {
    if (!capabilities) {
        return;
    }
    *capabilities = (dio_capabilities){0};
    if (target_check(target, NULL)) {
        target->kind->capabilities(target->state, capabilities);
        dio_get_size(target, &capabilities->width, &capabilities->height);
    }
}

void dio_get_stats(dio_target *target, dio_stats *stats) {
    if (!stats) {
        return;
    }
    *stats = (dio_stats){0};
    if (target_check(target, NULL)) {
        target->kind->stats(target->state, stats);
    }
}
