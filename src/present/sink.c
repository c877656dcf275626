// The display that hands each frame to the program.
#include <pthread.h>
#include <stdlib.h>

#include "base/error.h"
#include "present/display.h"

typedef struct sink {
    dio_frame_sink receiver;
    display_listener listener;
    pthread_mutex_t lock; // Guards the traits.
    display_traits traits;
} sink;

static void *sink_open(const dio_options *options, const display_listener *listener,
                       dio_error *error) {
    sink *self = malloc(sizeof *self);
    if (!self) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *self = (sink){options->sink,
                   *listener,
                   PTHREAD_MUTEX_INITIALIZER,
                   {options->width, options->height, .name = "sink"}};
    return self;
}

static void sink_close(void *state) {
    sink *self = state;
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static void sink_describe(void *state, display_traits *traits) {
    sink *self = state;
    pthread_mutex_lock(&self->lock);
    *traits = self->traits;
    pthread_mutex_unlock(&self->lock);
}

static bool sink_change(void *state, const display_change *change, dio_error *error) {
    sink *self = state;
    if (change->setting != DISPLAY_SIZE) {
        return FAIL(error, DIO_UNSUPPORTED, "the target has no window or terminal");
    }
    pthread_mutex_lock(&self->lock);
    self->traits.width = change->width;
    self->traits.height = change->height;
    pthread_mutex_unlock(&self->lock);
    dio_event resized = {DIO_EVENT_RESIZE, .width = change->width, .height = change->height,
                         .value = 1};
    self->listener.post(self->listener.user, &resized);
    return true;
}

static bool sink_present(void *state, const dio_image *frame, dio_error *error) {
    (void)error;
    const sink *self = state;
    self->receiver.show(self->receiver.user, frame);
    return true;
}

const display_kind sink_display = {
    .open = sink_open,
    .close = sink_close,
    .describe = sink_describe,
    .change = sink_change,
    .present = sink_present,
};
