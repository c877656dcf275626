#include "target/render_thread.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "base/error.h"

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

    // The thread writes these while the device is opening, and nothing does afterwards.
    pool *workers;
    renderer *drawing;
    dio_error open_error;
    dio_capabilities capabilities;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t asked;
    pthread_cond_t answered;
    device_phase phase;
    STAILQ_HEAD(, ticket) queue;
    bool closing;
    dio_stats stats;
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

static void run_first_job(render_thread *thread) {
    ticket *first = STAILQ_FIRST(&thread->queue);
    STAILQ_REMOVE_HEAD(&thread->queue, link);
    pthread_mutex_unlock(&thread->lock);
    first->succeeded = first->job(thread->drawing, first->context, first->error);
    pthread_mutex_lock(&thread->lock);
    renderer_stats(thread->drawing, &thread->stats);
    first->done = true;
}

static void *serve(void *argument) {
    render_thread *thread = argument;
    pthread_setname_np(pthread_self(), "diorama render");
    pthread_mutex_lock(&thread->lock);
    while (!thread->closing) {
        if (thread->phase == DEVICE_OPENING) {
            open_device(thread);
            pthread_cond_broadcast(&thread->answered);
        } else if (!STAILQ_EMPTY(&thread->queue)) {
            run_first_job(thread);
            pthread_cond_broadcast(&thread->answered);
        } else {
            pthread_cond_wait(&thread->asked, &thread->lock);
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
    pthread_mutex_unlock(&thread->lock);
    if (!thread->drawing && error) {
        *error = thread->open_error;
    }
    return thread->drawing != NULL;
}

static void free_stopped(render_thread *thread) {
    if (thread->drawing) {
        renderer_free(thread->drawing);
    }
    pool_free(thread->workers);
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
        .asked = PTHREAD_COND_INITIALIZER,
        .answered = PTHREAD_COND_INITIALIZER,
        .phase = options->start == DIO_START_ON_DEMAND ? DEVICE_UNWANTED : DEVICE_OPENING,
        .queue = STAILQ_HEAD_INITIALIZER(thread->queue),
    };
    thread->options.device = options->device ? strdup(options->device) : NULL;
    if ((options->device && !thread->options.device) ||
        pthread_create(&thread->id, NULL, serve, thread) != 0) {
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

void render_thread_capabilities(render_thread *thread, dio_capabilities *capabilities) {
    wait_for_device(thread, NULL);
    *capabilities = thread->capabilities;
}

void render_thread_stats(render_thread *thread, dio_stats *stats) {
    pthread_mutex_lock(&thread->lock);
    *stats = thread->stats;
    pthread_mutex_unlock(&thread->lock);
}
