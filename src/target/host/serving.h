// What both forms of the serving side need.
#pragma once

#include <pthread.h>

#include "diorama/events.h"

// The process's standard input and output, kept from whatever else in it reads or prints.
typedef struct standard_streams {
    int input;
    int output;
    int wake; // Ends the watch.
    pthread_t watcher;
} standard_streams;

// Standard output becomes standard error, and standard input is empty. Until the watch is ended,
// the process ends as soon as nothing can read `output`, even in the middle of a long frame.
bool streams_take(standard_streams *streams, dio_error *error);

// The descriptors stay open, so that a client sees them close only once the process has ended.
void streams_end_watch(standard_streams *streams);

// A thread that hands each event of a target to `send`.
typedef struct event_pump {
    dio_target *target;
    void (*send)(void *user, const dio_event *event);
    void *user;
    pthread_t thread;
} event_pump;

bool event_pump_start(event_pump *pump, dio_error *error);
void event_pump_stop(event_pump *pump); // The events so far are sent first.
