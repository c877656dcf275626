#include "target/events.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/limits.h"
#include "base/os/condition.h"
#include "target/target.h"

enum {
    FIELD_BYTES = offsetof(dio_event, text)
};

// Few events have a text, so it is kept apart.
typedef struct queued_event {
    unsigned char fields[FIELD_BYTES];
    char *text; // NULL if it is empty.
} queued_event;

struct event_queue {
    pthread_mutex_t lock;
    pthread_cond_t posted;
    size_t first;
    size_t count;
    queued_event ring[LIMIT_EVENTS];
};

static queued_event *event_at(event_queue *queue, size_t index) {
    return &queue->ring[(queue->first + index) % LIMIT_EVENTS];
}

static void remove_event(event_queue *queue, size_t index) {
    free(event_at(queue, index)->text);
    for (; index > 0; index--) {
        *event_at(queue, index) = *event_at(queue, index - 1);
    }
    queue->first = (queue->first + 1) % LIMIT_EVENTS;
    queue->count--;
}

event_queue *event_queue_new(void) {
    event_queue *queue = calloc(1, sizeof *queue);
    if (queue) {
        pthread_mutex_init(&queue->lock, NULL);
        condition_init(&queue->posted);
    }
    return queue;
}

void event_queue_free(event_queue *queue) {
    if (!queue) {
        return;
    }
    while (queue->count > 0) {
        remove_event(queue, 0);
    }
    pthread_cond_destroy(&queue->posted);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

static bool merge(queued_event *last, const dio_event *event) {
    dio_event earlier;
    memcpy(&earlier, last->fields, FIELD_BYTES);
    bool continuous = event->kind == DIO_EVENT_MOUSE_MOVE || event->kind == DIO_EVENT_WHEEL ||
                      event->kind == DIO_EVENT_RELATIVE_MOUSE || event->kind == DIO_EVENT_RESIZE;
    if (!continuous || earlier.kind != event->kind || earlier.viewer != event->viewer ||
        earlier.buttons != event->buttons || earlier.modifiers != event->modifiers) {
        return false;
    }
    float dx = earlier.dx + event->dx;
    float dy = earlier.dy + event->dy;
    memcpy(last->fields, event, FIELD_BYTES);
    memcpy(last->fields + offsetof(dio_event, dx), &dx, sizeof dx);
    memcpy(last->fields + offsetof(dio_event, dy), &dy, sizeof dy);
    return true;
}

// The oldest event that a program can do without, or else the oldest of all.
static size_t least_needed(event_queue *queue) {
    for (size_t i = 0; i < queue->count; i++) {
        dio_event_kind kind;
        memcpy(&kind, event_at(queue, i)->fields, sizeof kind);
        if (kind != DIO_EVENT_CLOSE && kind != DIO_EVENT_DEVICE_LOST &&
            kind != DIO_EVENT_HOST_EXITED) {
            return i;
        }
    }
    return 0;
}

void event_queue_post(event_queue *queue, const dio_event *event) {
    pthread_mutex_lock(&queue->lock);
    if (queue->count == 0 || !merge(event_at(queue, queue->count - 1), event)) {
        if (queue->count == LIMIT_EVENTS) {
            remove_event(queue, least_needed(queue));
        }
        queued_event *last = event_at(queue, queue->count++);
        memcpy(last->fields, event, FIELD_BYTES);
        last->text = event->text[0] ? strndup(event->text, sizeof event->text - 1) : NULL;
        pthread_cond_signal(&queue->posted);
    }
    pthread_mutex_unlock(&queue->lock);
}

void event_queue_post_text(event_queue *queue, dio_event_kind kind, const char *text) {
    dio_event event = {.kind = kind};
    (void)snprintf(event.text, sizeof event.text, "%s", text);
    event_queue_post(queue, &event);
}

bool dio_wait_event(dio_target *target, dio_event *event, double seconds) {
    if (!target_check(target, NULL) || !event) {
        return false;
    }
    event_queue *queue = target->events;
    double deadline = seconds < 0 ? (double)INFINITY : clock_seconds() + seconds;
    pthread_mutex_lock(&queue->lock);
    for (bool waiting = seconds < 0 || seconds > 0; waiting && queue->count == 0;) {
        waiting = condition_wait_until(&queue->posted, &queue->lock, deadline);
    }
    bool found = queue->count > 0;
    if (found) {
        const queued_event *oldest = event_at(queue, 0);
        memcpy(event, oldest->fields, FIELD_BYTES);
        (void)snprintf(event->text, sizeof event->text, "%s", oldest->text ? oldest->text : "");
        remove_event(queue, 0);
    }
    pthread_mutex_unlock(&queue->lock);
    return found;
}

bool dio_poll_event(dio_target *target, dio_event *event) {
    return dio_wait_event(target, event, 0);
}

void dio_post_event(dio_target *target, const dio_event *event) {
    if (target_check(target, NULL) && event) {
        event_queue_post(target->events, event);
    }
}

const char *dio_event_name(dio_event_kind kind) {
#define EVENT_NAME(name, number, fields) [number] = #name,
    static const char *const names[] = {DIO_EVENT_KINDS(EVENT_NAME)};
#undef EVENT_NAME
    return (size_t)kind < COUNT_OF(names) && names[kind] ? names[kind] : "UNKNOWN";
}
