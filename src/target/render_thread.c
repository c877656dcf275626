#include "target/render_thread.h"

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/error.h"
#include "base/os/condition.h"
#include "base/os/thread.h"

// A job in the queue. It lives on the stack of the thread that waits for it.
typedef struct ticket {
    render_job *job;
    void *context;
    dio_error *error;
    bool done;
    bool succeeded;
    STAILQ_ENTRY(ticket) link;
} ticket;

typedef enum device_phase {
    DEVICE_UNWANTED,
    DEVICE_OPENING,
    DEVICE_SETTLED, // Open, or failed for good.
} device_phase;

struct render_thread {
    pthread_t id;
    dio_options options; // With its own copy of the device's name.

    // The thread writes these while the device is opening, and afterwards only `drawing`, under the
    // lock.
    pool *workers;
    renderer *drawing;
    dio_error open_error;
    dio_capabilities capabilities;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t asked;
    pthread_cond_t answered;
    device_phase phase;
    STAILQ_HEAD(, ticket) queue;
    render_duty duty;
    double alarm;
    bool closing;
    dio_stats stats;
    uint64_t earlier_frames; // Drawn on devices that were lost.
};

static void open_device(render_thread *thread) {
    pthread_mutex_unlock(&thread->lock);
    thread->workers = pool_new(thread->options.threads);
    if (thread->workers) {
        thread->capabilities.threads = pool_size(thread->workers);
        thread->drawing = renderer_new(&thread->options, thread->workers, &thread->open_error);
    } else {
        error_set(&thread->open_error, DIO_OUT_OF_MEMORY, "the worker threads could not start");
    }
    if (thread->drawing) {
        renderer_capabilities(thread->drawing, &thread->capabilities);
    }
    pthread_mutex_lock(&thread->lock);
    thread->phase = DEVICE_SETTLED;
}

// The old renderer stays, and goes on failing, until there is a new one.
static void reopen_device(render_thread *thread) {
    renderer *fresh = renderer_new(&thread->options, thread->workers, NULL);
    if (fresh) {
        renderer *lost = thread->drawing;
        pthread_mutex_lock(&thread->lock);
        thread->drawing = fresh;
        thread->earlier_frames = thread->stats.frames;
        pthread_mutex_unlock(&thread->lock);
        renderer_free(lost);
    }
}

// It is called with the lock, which it lets go meanwhile.
static bool run_job(render_thread *thread, render_job *job, void *context, dio_error *error) {
    render_duty duty = thread->duty;
    pthread_mutex_unlock(&thread->lock);
    dio_error failure = {0};
    bool succeeded = job(thread->drawing, context, &failure);
    if (!succeeded && failure.code == DIO_DEVICE_LOST && duty.lost) {
        duty.lost(duty.context, &failure);
        reopen_device(thread);
        succeeded = job(thread->drawing, context, &failure);
        render_thread_wake(thread, succeeded ? 0 : clock_seconds() + 1);
    }
    if (!succeeded && error) {
        *error = failure;
    }
    pthread_mutex_lock(&thread->lock);
    renderer_stats(thread->drawing, &thread->stats);
    thread->stats.frames += thread->earlier_frames;
    return succeeded;
}

static void run_first_job(render_thread *thread) {
    ticket *first = STAILQ_FIRST(&thread->queue);
    STAILQ_REMOVE_HEAD(&thread->queue, link);
    first->succeeded = run_job(thread, first->job, first->context, first->error);
    first->done = true;
}

static void *serve(void *argument) {
    render_thread *thread = argument;
    pthread_mutex_lock(&thread->lock);
    while (!thread->closing) {
        if (thread->phase == DEVICE_OPENING) {
            open_device(thread);
            pthread_cond_broadcast(&thread->answered);
        }
        // Jobs and the duty take turns, so that neither can starve the other.
        if (!STAILQ_EMPTY(&thread->queue)) {
            run_first_job(thread);
            pthread_cond_broadcast(&thread->answered);
        }
        double alarm = thread->duty.run ? thread->alarm : (double)INFINITY;
        if (thread->duty.run && alarm <= clock_seconds()) {
            thread->alarm = INFINITY;
            run_job(thread, thread->duty.run, thread->duty.context, NULL);
        } else if (STAILQ_EMPTY(&thread->queue) && !thread->closing) {
            condition_wait_until(&thread->asked, &thread->lock, alarm);
        }
    }
    pthread_mutex_unlock(&thread->lock);
    return NULL;
}

static bool wait_for_device(render_thread *thread, dio_error *error) {
    pthread_mutex_lock(&thread->lock);
    if (thread->phase == DEVICE_UNWANTED) {
        thread->phase = DEVICE_OPENING;
        pthread_cond_signal(&thread->asked);
    }
    while (thread->phase != DEVICE_SETTLED) {
        pthread_cond_wait(&thread->answered, &thread->lock);
    }
    bool is_open = thread->drawing != NULL;
    pthread_mutex_unlock(&thread->lock);
    if (!is_open && error) {
        *error = thread->open_error;
    }
    return is_open;
}

static void free_stopped(render_thread *thread) {
    if (thread->drawing) {
        renderer_free(thread->drawing);
    }
    pool_free(thread->workers);
#ifdef __GLIBC__
    // The next target's threads get other arenas, so each would keep what compiling shaders took.
    if (thread->drawing) {
        malloc_trim(0);
    }
#endif
    pthread_cond_destroy(&thread->answered);
    pthread_cond_destroy(&thread->asked);
    pthread_mutex_destroy(&thread->lock);
    free((void *)thread->options.device);
    free(thread);
}

render_thread *render_thread_new(const dio_options *options, dio_error *error) {
    render_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *thread = (render_thread){
        .options = *options,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .answered = PTHREAD_COND_INITIALIZER,
        .phase = options->start == DIO_START_ON_DEMAND ? DEVICE_UNWANTED : DEVICE_OPENING,
        .queue = STAILQ_HEAD_INITIALIZER(thread->queue),
    };
    condition_init(&thread->asked);
    thread->options.device = options->device ? strdup(options->device) : NULL;
    if ((options->device && !thread->options.device) ||
        !thread_start(&thread->id, "diorama render", serve, thread)) {
        error_set(error, DIO_OUT_OF_MEMORY, "the render thread could not start");
        free_stopped(thread);
        return NULL;
    }
    if (options->start == DIO_START_NOW && !wait_for_device(thread, error)) {
        render_thread_free(thread);
        return NULL;
    }
    return thread;
}

void render_thread_free(render_thread *thread) {
    pthread_mutex_lock(&thread->lock);
    thread->closing = true;
    pthread_cond_signal(&thread->asked);
    pthread_mutex_unlock(&thread->lock);
    pthread_join(thread->id, NULL);
    free_stopped(thread);
}

bool render_thread_run(render_thread *thread, render_job *job, void *context, dio_error *error) {
    if (!wait_for_device(thread, error)) {
        return false;
    }
    ticket mine = {.job = job, .context = context, .error = error};
    pthread_mutex_lock(&thread->lock);
    STAILQ_INSERT_TAIL(&thread->queue, &mine, link);
    pthread_cond_signal(&thread->asked);
    while (!mine.done) {
        pthread_cond_wait(&thread->answered, &thread->lock);
    }
    pthread_mutex_unlock(&thread->lock);
    return mine.succeeded;
}

void render_thread_set_duty(render_thread *thread, render_duty duty) {
    pthread_mutex_lock(&thread->lock);
    thread->duty = duty;
    pthread_cond_signal(&thread->asked);
    pthread_mutex_unlock(&thread->lock);
}

void render_thread_wake(render_thread *thread, double time) {
    pthread_mutex_lock(&thread->lock);
    if (time < thread->alarm) {
        thread->alarm = time;
        pthread_cond_signal(&thread->asked);
    }
    pthread_mutex_unlock(&thread->lock);
}

void render_thread_capabilities(render_thread *thread, dio_capabilities *capabilities) {
    wait_for_device(thread, NULL);
    *capabilities = thread->capabilities;
}

void render_thread_stats(render_thread *thread, dio_stats *stats) {
    pthread_mutex_lock(&thread->lock);
    *stats = thread->stats;
    pthread_mutex_unlock(&thread->lock);
}
