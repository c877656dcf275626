#include "running.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "code.h"
#include "paths.h"
#include "text.h"

static const double STEPS_A_SECOND = 60;

struct module {
    module_code code;
    const char *path;
    void *state;
    dio_target *target;
    dio_target *scene; // Where its batches go: a draft while it starts, and then `target`.
    uint64_t ticks;
    double time;
    bool is_moving; // As its last tick said.
    bool is_woken;
};

bool is_module(const char *path) {
    return path_is_one_of(path, ".so");
}

bool refuse_module(const char *path, dio_error *error) {
    return FAIL(error, "%s is a module, which only `view`, `render` and `serve` run", path);
}

static bool name_the_module(const char *path, dio_error *error) {
    dio_error cause = *error;
    return FAIL(error, "%s: %.400s", path, cause.message);
}

static bool tick(module *running, double time, dio_error *error) {
    dio_stats stats;
    dio_get_stats(running->target, &stats);
    dio_module_frame frame = {
        .batch = dio_batch_new(running->scene),
        .number = running->ticks++,
        .time = time,
        .interval = running->is_moving ? fmax(time - running->time, 0) : 0,
        .display_period = stats.refresh_rate > 0 ? 1 / stats.refresh_rate : 0,
        .draw_time = stats.frame_ms / 1e3,
    };
    dio_get_size(running->target, &frame.width, &frame.height);
    running->time = time;
    running->is_woken = false;
    bool moves = running->code.tick(running->state, &frame);
    bool taken = dio_submit(running->scene, frame.batch, error);
    running->is_moving = moves && taken;
    return taken || name_the_module(running->path, error);
}

// The new build gets a copy, which is aligned, and cannot change under it.
static bool copy_saved(const module *before, dio_module_setup *setup, dio_error *error) {
    size_t size = 0;
    const void *saved = before ? before->code.save(before->state, &size) : NULL;
    if (!saved || size == 0) {
        return true;
    }
    void *copy = malloc(size);
    setup->saved = copy ? memcpy(copy, saved, size) : NULL;
    setup->saved_size = size;
    return copy || FAIL(error, "out of memory for %zu bytes of saved state", size);
}

static bool set_up(module *running, const module *before, dio_error *error) {
    dio_module_setup setup = {.target = running->target};
    if (!copy_saved(before, &setup, error)) {
        return false;
    }
    setup.batch = dio_batch_new(running->scene);
    dio_error refusal = {.message = "dio_module_start gave NULL"};
    running->state = running->code.start(&setup, &refusal);
    free((void *)setup.saved);
    if (!running->state) {
        dio_batch_free(setup.batch);
        return FAIL(error, "%.500s", refusal.message);
    }
    return dio_submit(running->scene, setup.batch, error);
}

static dio_key take_keys(dio_target *target, uint32_t count) {
    dio_batch *batch = dio_batch_new(target);
    dio_key first = dio_new_keys(batch, count);
    dio_batch_free(batch);
    return first;
}

// From here on the target hands out the module's keys and handles, and must skip the draft's.
static void leave_draft(module *running) {
    dio_key used = take_keys(running->scene, 1);
    dio_key next = take_keys(running->target, 1);
    if (used > next) {
        take_keys(running->target, (uint32_t)(used - next));
    }
    running->scene = running->target;
}

module *module_start(const char *path, const module_home *home, dio_target *draft, double time,
                     dio_error *error) {
    if (!home->target) {
        refuse_module(path, error);
        return NULL;
    }
    module *running = calloc(1, sizeof *running);
    if (!(running ? module_code_load(&running->code, path, error) : FAIL(error, "out of memory"))) {
        free(running);
        name_the_module(path, error);
        return NULL;
    }
    const module *before = home->before;
    running->path = path;
    running->target = home->target;
    running->scene = draft;
    running->ticks = before ? before->ticks : 0;
    if (!(set_up(running, before, error) || name_the_module(path, error)) ||
        !tick(running, before ? before->time : fmin(time, 0), error) ||
        !(before || module_run_to(running, time, error))) {
        module_stop(running);
        return NULL;
    }
    leave_draft(running);
    return running;
}

void module_stop(module *running) {
    if (running) {
        if (running->state) {
            running->code.stop(running->state);
        }
        module_code_unload(&running->code);
        free(running);
    }
}

bool module_tick(module *running, double time, dio_error *error) {
    return !module_is_awake(running) || tick(running, time, error);
}

// Steps end on whole sixtieths, so that a frame of a video is the still of its time.
bool module_run_to(module *running, double time, dio_error *error) {
    const double slack = 1e-6;
    bool ticked = true;
    while (ticked && module_is_awake(running) && running->time < time - slack) {
        double next = (floor((running->time + slack) * STEPS_A_SECOND) + 1) / STEPS_A_SECOND;
        ticked = tick(running, next < time - slack ? next : time, error);
    }
    return ticked;
}

bool module_handle(module *running, const dio_event *event) {
    if (running) {
        running->is_woken = true;
    }
    return running && running->code.event(running->state, event);
}

bool module_is_awake(const module *running) {
    return running && (running->is_moving || running->is_woken);
}
