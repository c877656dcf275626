// A target's bounded queue of events. Any thread may use it, with or without the target's lock.
#pragma once

#include "diorama/events.h"

typedef struct event_queue event_queue;

event_queue *event_queue_new(void);
void event_queue_free(event_queue *queue); // Accepts NULL.

// Reads `text` only as far as its terminator.
void event_queue_post(event_queue *queue, const dio_event *event);

// Posts an event that has only a text, which is cut to fit.
void event_queue_post_text(event_queue *queue, dio_event_kind kind, const char *text);
