#include "target/courier.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/os/condition.h"
#include "base/os/thread.h"

// In seconds: how long a busy display is waited for, and how often it is asked meanwhile.
static const double PATIENCE = 0.25;
static const double ASKING_PERIOD = 0.001;

struct courier {
    const display_kind *kind;
    void *display;
    pthread_t id;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t changed;
    ARRAY(uint32_t) pixels;
    dio_image frame; // Without pixels while none is held.
    double due;
    bool has_lost;
    bool closing;
};

static bool wait_for_display(courier *state) {
    double deadline = clock_seconds() + PATIENCE;
    while (state->kind->ready && !state->kind->ready(state->display)) {
        if (state->closing || clock_seconds() > deadline) {
            return false;
        }
        condition_wait_until(&state->changed, &state->lock, clock_seconds() + ASKING_PERIOD);
    }
    return true;
}

static void *serve(void *argument) {
    courier *state = argument;
    pthread_mutex_lock(&state->lock);
    while (!state->closing) {
        double due = state->frame.pixels ? state->due : (double)INFINITY;
        if (clock_seconds() < due) {
            condition_wait_until(&state->changed, &state->lock, due);
            continue;
        }
        state->has_lost |=
            !wait_for_display(state) || !state->kind->present(state->display, &state->frame, NULL);
        state->frame.pixels = NULL;
        pthread_cond_broadcast(&state->changed);
    }
    pthread_mutex_unlock(&state->lock);
    return NULL;
}

static void free_stopped(courier *state) {
    pthread_cond_destroy(&state->changed);
    pthread_mutex_destroy(&state->lock);
    ARRAY_FREE(state->pixels);
    free(state);
}

courier *courier_new(const display_kind *kind, void *display) {
    courier *state = malloc(sizeof *state);
    if (!state) {
        return NULL;
    }
    *state = (courier){kind, display, .lock = PTHREAD_MUTEX_INITIALIZER};
    condition_init(&state->changed);
    if (!thread_start(&state->id, "diorama courier", serve, state)) {
        free_stopped(state);
        return NULL;
    }
    return state;
}

void courier_free(courier *state) {
    if (!state) {
        return;
    }
    pthread_mutex_lock(&state->lock);
    state->closing = true;
    pthread_cond_broadcast(&state->changed);
    pthread_mutex_unlock(&state->lock);
    pthread_join(state->id, NULL);
    free_stopped(state);
}

bool courier_send(courier *state, const dio_image *frame, double due) {
    size_t count = (size_t)frame->width * frame->height;
    pthread_mutex_lock(&state->lock);
    bool has_room = ARRAY_RESERVE(state->pixels, count);
    if (has_room) {
        state->frame = *frame;
        state->frame.pixels = memcpy(state->pixels.at, frame->pixels, count * sizeof(uint32_t));
        state->due = due;
        pthread_cond_broadcast(&state->changed);
    }
    pthread_mutex_unlock(&state->lock);
    return has_room;
}

bool courier_wait(courier *state) {
    if (!state) {
        return true;
    }
    pthread_mutex_lock(&state->lock);
    while (state->frame.pixels) {
        pthread_cond_wait(&state->changed, &state->lock);
    }
    bool delivered = !state->has_lost && wait_for_display(state);
    state->has_lost = false;
    pthread_mutex_unlock(&state->lock);
    return delivered;
}
