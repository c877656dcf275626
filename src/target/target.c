// Opening a target, and changing its scene.
#include "target/target.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/os/cpu.h"
#include "diorama/recording.h"
#include "target/options.h"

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

void target_take_size(dio_target *target, uint32_t width, uint32_t height) {
    if (width == 0 || height == 0) {
        return;
    }
    pthread_mutex_lock(&target->lock);
    target->width = width;
    target->height = height;
    web_server_change(target->server, &(display_change){DISPLAY_SIZE});
    target_unlock(target);
}

static const target_kind *kind_for(const dio_options *options) {
    if (options->host) {
        return &hosted_kind;
    }
    return options->window || options->terminal || options->sink.show ? &live_kind
                                                                      : &offscreen_kind;
}

// A display may be reporting its size meanwhile. Gives the one that was there.
static web_server *replace_server(dio_target *target, web_server *server) {
    pthread_mutex_lock(&target->lock);
    web_server *before = target->server;
    target->server = server;
    target_unlock(target);
    return before;
}

static void free_target(dio_target *target) {
    dio_record_stop(target, NULL);
    web_server_close(replace_server(target, NULL));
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
        replace_server(target, web_server_open(target, options, error));
    }
    return (!options->serve || target->server) &&
           (!options->record || dio_record_start(target, options->record, error));
}

dio_target *dio_open(const dio_options *options, dio_error *error) {
    dio_options chosen = options ? *options : (dio_options){0};
    chosen.width = chosen.width ? chosen.width : 1280;
    chosen.height = chosen.height ? chosen.height : 720;
    if (!options_check(&chosen, error)) {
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
