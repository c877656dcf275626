#include "target/web/remote.h"

#include <string.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/os/thread.h"
#include "target/web/message.h"

typedef struct job {
    remote_order order;
    bool done;
    const void *message;
} job;

struct remote {
    dio_target *target;
    void (*wake)(void *user);
    void *user;
    pthread_t thread;
    bool started;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t changed;
    ARRAY(job) jobs; // Oldest first.
    bool closing;
};

static const void *draw(dio_target *target, const remote_order *order) {
    dio_frame frame = {0};
    dio_camera camera;
    capture_request request = {{.real_time = !order->still}, .count = 1, .frames = &frame};
    if (order->has_camera && dio_get_camera(target, &camera)) {
        memcpy(camera.position, order->position, sizeof camera.position);
        memcpy(camera.rotation, order->rotation, sizeof camera.rotation);
        camera.height = order->height > 0 ? order->height : camera.height;
        request.cameras = &camera;
    }
    dio_error error;
    size_t size = 0;
    void *file = target->kind->capture(target->state, &request, &error)
                     ? dio_image_encode(&frame.color, ".jpg", &size, &error)
                     : NULL;
    const void *message = file ? message_new(MESSAGE_FRAME, file, size)
                               : message_new(MESSAGE_FAILURE, error.message, strlen(error.message));
    dio_free(file);
    dio_frame_free(&frame);
    return message;
}

// With a viewer of 0, the oldest that is not done.
static job *find_job(remote *painter, uint32_t viewer) {
    for (size_t i = 0; i < painter->jobs.count; i++) {
        job *each = &painter->jobs.at[i];
        if (viewer ? each->order.viewer == viewer : !each->done) {
            return each;
        }
    }
    return NULL;
}

static void remove_job(remote *painter, job *gone) {
    const job *end = painter->jobs.at + --painter->jobs.count;
    memmove(gone, gone + 1, (size_t)(end - gone) * sizeof *gone);
}

static void *run(void *argument) {
    remote *painter = argument;
    pthread_mutex_lock(&painter->lock);
    while (!painter->closing) {
        job *next = find_job(painter, 0);
        if (!next) {
            pthread_cond_wait(&painter->changed, &painter->lock);
            continue;
        }
        remote_order order = next->order;
        pthread_mutex_unlock(&painter->lock);
        const void *message = draw(painter->target, &order);
        pthread_mutex_lock(&painter->lock);
        next = find_job(painter, order.viewer);
        if (next) {
            *next = (job){order, true, message};
            painter->wake(painter->user);
        } else {
            blob_release(message);
        }
    }
    pthread_mutex_unlock(&painter->lock);
    return NULL;
}

remote *remote_new(dio_target *target, void (*wake)(void *user), void *user) {
    remote *painter = malloc(sizeof *painter);
    if (painter) {
        *painter = (remote){target, wake, user, .lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER};
    }
    return painter;
}

void remote_stop(remote *painter) {
    pthread_mutex_lock(&painter->lock);
    painter->closing = true;
    pthread_cond_signal(&painter->changed);
    pthread_mutex_unlock(&painter->lock);
    if (painter->started) {
        pthread_join(painter->thread, NULL);
    }
}

void remote_free(remote *painter) {
    for (size_t i = 0; i < painter->jobs.count; i++) {
        blob_release(painter->jobs.at[i].message);
    }
    ARRAY_FREE(painter->jobs);
    pthread_cond_destroy(&painter->changed);
    pthread_mutex_destroy(&painter->lock);
    free(painter);
}

bool remote_add(remote *painter, const remote_order *order) {
    pthread_mutex_lock(&painter->lock);
    painter->started =
        painter->started || thread_start(&painter->thread, "diorama remote", run, painter);
    bool added = painter->started && ARRAY_PUSH(painter->jobs, (job){.order = *order});
    pthread_cond_signal(&painter->changed);
    pthread_mutex_unlock(&painter->lock);
    return added;
}

bool remote_take(remote *painter, uint32_t viewer, const void **message) {
    pthread_mutex_lock(&painter->lock);
    job *found = find_job(painter, viewer);
    bool done = found && found->done;
    if (done) {
        *message = found->message;
        remove_job(painter, found);
    }
    pthread_mutex_unlock(&painter->lock);
    return done;
}

void remote_cancel(remote *painter, uint32_t viewer) {
    pthread_mutex_lock(&painter->lock);
    job *found = find_job(painter, viewer);
    if (found) {
        blob_release(found->message);
        remove_job(painter, found);
    }
    pthread_mutex_unlock(&painter->lock);
}
