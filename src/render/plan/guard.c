#include "render/plan/guard.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"

// The shares that a live frame allows one shader: about a second's worth of the shortest loop.
enum {
    SHARES_ON_CPU = 1 << 15,
    SHARES_ON_CARD = 1 << 21,
};

typedef struct watched_program {
    const shader_program *program;
    gpu_buffer *tally;
    gpu_buffer *report; // Mapped. Apart from the tally, which every invocation reads.
    uint64_t frame;     // That the tally is of.
    bool is_reported;
} watched_program;

struct loop_guard {
    gpu *device;
    dio_log log;
    ARRAY(watched_program) watched;
    uint64_t frame;
    bool is_live;
};

loop_guard *guard_new(gpu *device, const dio_log *log) {
    loop_guard *guard = calloc(1, sizeof *guard);
    if (guard) {
        *guard = (loop_guard){device, *log, .frame = 1};
    }
    return guard;
}

static void stop_watching(loop_guard *guard, watched_program *watched) {
    gpu_buffer_free(guard->device, watched->tally);
    gpu_buffer_free(guard->device, watched->report);
    *watched = guard->watched.at[--guard->watched.count];
}

void guard_free(loop_guard *guard) {
    if (guard) {
        while (guard->watched.count > 0) {
            stop_watching(guard, guard->watched.at);
        }
        ARRAY_FREE(guard->watched);
        free(guard);
    }
}

void guard_start_frame(loop_guard *guard, bool is_live) {
    guard->is_live = is_live;
    guard->frame++;
}

static watched_program *find(const loop_guard *guard, const shader_program *program) {
    for (size_t i = 0; i < guard->watched.count; i++) {
        if (guard->watched.at[i].program == program) {
            return &guard->watched.at[i];
        }
    }
    return NULL;
}

static watched_program *start_watching(loop_guard *guard, const shader_program *program) {
    if (!ARRAY_PUSH(guard->watched, (watched_program){program})) {
        return NULL;
    }
    watched_program *watched = &guard->watched.at[guard->watched.count - 1];
    watched->tally = gpu_buffer_new(guard->device, sizeof(uint32_t), GPU_MEMORY_DEVICE);
    watched->report = gpu_buffer_new(guard->device, sizeof(uint32_t), GPU_MEMORY_SHARED);
    if (!watched->tally || !watched->report) {
        stop_watching(guard, watched);
        return NULL;
    }
    *(uint32_t *)gpu_buffer_mapped(watched->report) = 0;
    return watched;
}

bool guard_watch(loop_guard *guard, const shader_program *program, Dio_Guard *given) {
    if (!program->can_stop) {
        return true;
    }
    watched_program *watched = find(guard, program);
    watched = watched ? watched : start_watching(guard, program);
    if (!watched) {
        return false;
    }
    if (watched->frame != guard->frame) {
        watched->frame = guard->frame;
        gpu_barrier(guard->device);
        gpu_buffer_fill(guard->device, watched->tally, 0, sizeof(uint32_t), 0);
        if (!guard->is_live) { // What a live frame reported is no fault of this one.
            gpu_buffer_fill(guard->device, watched->report, 0, sizeof(uint32_t), 0);
        }
    }
    uint32_t shares = gpu_traits_of(guard->device)->like_cpu ? SHARES_ON_CPU : SHARES_ON_CARD;
    *given = (Dio_Guard){gpu_buffer_address(watched->tally), gpu_buffer_address(watched->report),
                         guard->is_live ? shares : DIO_STOPPED};
    return true;
}

// False, with the reason, if finished commands have stopped the shader.
static bool has_run_whole(const watched_program *watched, dio_error *error) {
    uint32_t report = *(const volatile uint32_t *)gpu_buffer_mapped(watched->report);
    if (report == DIO_STOPPED) {
        return FAIL(error, DIO_PAST_LIMIT,
                    "%s: the shader was stopped, since its loops took too many turns for a live "
                    "frame. Use fewer, or a smaller picture",
                    watched->program->name);
    }
    return report == 0 || FAIL(error, DIO_PAST_LIMIT,
                               "%s: the shader was stopped, since its loops took more than %u "
                               "turns for one pixel or thread. Does one of them never end?",
                               watched->program->name, report);
}

static void warn_once(const loop_guard *guard, watched_program *watched) {
    dio_error reason;
    if (!watched->is_reported && !has_run_whole(watched, &reason)) {
        watched->is_reported = true;
        log_warning(&guard->log, "%s", reason.message);
    }
}

bool guard_end_frame(loop_guard *guard, dio_error *error) {
    bool is_whole = true;
    for (size_t i = 0; i < guard->watched.count; i++) {
        watched_program *watched = &guard->watched.at[i];
        if (guard->is_live || watched->frame != guard->frame) {
            warn_once(guard, watched);
        } else if (!has_run_whole(watched, is_whole ? error : NULL)) {
            *(uint32_t *)gpu_buffer_mapped(watched->report) = 0; // The error says it.
            is_whole = false;
        }
    }
    return is_whole;
}

void guard_forget(loop_guard *guard, const shader_program *program) {
    watched_program *watched = find(guard, program);
    if (watched) {
        warn_once(guard, watched);
        stop_watching(guard, watched);
    }
}
