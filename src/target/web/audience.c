#include "target/web/audience.h"

#include <stdlib.h>
#include <string.h>

#include "base/blob.h"
#include "base/limits.h"
#include "base/os/clock.h"
#include "target/web/feed.h"
#include "target/web/requests.h"

struct audience {
    dio_target *target;
    void (*wake)(void *user);
    void *user;
    bool free_camera;
    remote *painter;
    uint32_t last_number;
    const void *assets[ASSET_COUNT];
    page_settings shown;
    viewer *viewers[LIMIT_VIEWERS];

    // The target's lock guards the rest.
    uint32_t count;
    feed recent;
    page_settings wanted;
};

struct viewer {
    audience *watching;
    uint32_t number;
    bool announced; // The program has been told of it.

    const void *sending;
    size_t sent;
    feed_place place;
    page_settings shown;
    enum {
        UNASKED,
        ASKED,
        GIVEN
    } assets[ASSET_COUNT];
    bool awaits_frame;

    double allowance; // How many more messages it may send at once,
    double heard_at;  // as of this time.
    size_t heard_size;
    char heard[LIMIT_VIEWER_MESSAGE_BYTES];
};

audience *audience_new(dio_target *target, const dio_options *options, void (*wake)(void *user),
                       void *user) {
    audience *watching = malloc(sizeof *watching);
    remote *painter = watching ? remote_new(target, wake, user) : NULL;
    if (!painter) {
        free(watching);
        return NULL;
    }
    *watching = (audience){target, wake, user, options->free_camera, painter};
    page_settings_set_title(&watching->wanted, options->title);
    return watching;
}

void audience_stop_drawing(audience *watching) {
    remote_stop(watching->painter);
}

void audience_free(audience *watching) {
    if (!watching) {
        return;
    }
    remote_free(watching->painter);
    feed_free(&watching->recent);
    for (page_asset asset = 0; asset < ASSET_COUNT; asset++) {
        blob_release(watching->assets[asset]);
    }
    free(watching);
}

void audience_applied(audience *watching, const dio_batch *batch) {
    feed_add(&watching->recent, batch, watching->count > 0);
    if (watching->count > 0) {
        watching->wake(watching->user);
    }
}

bool audience_change(audience *watching, const display_change *change) {
    if (change->setting == DISPLAY_TITLE) {
        page_settings_set_title(&watching->wanted, change->title);
    } else if (change->setting == DISPLAY_RELATIVE_MOUSE) {
        watching->wanted.relative_mouse = change->on;
    }
    watching->wake(watching->user);
    return change->setting != DISPLAY_FULL_SCREEN;
}

bool audience_is_full(const audience *watching) {
    return watching->count == LIMIT_VIEWERS;
}

void audience_catch_up(audience *watching) {
    dio_target *target = watching->target;
    pthread_mutex_lock(&target->lock);
    watching->shown = watching->wanted;
    watching->shown.width = target->width;
    watching->shown.height = target->height;
    watching->shown.owns_camera = target->staged.program_camera && !watching->free_camera;
    uint64_t needed = watching->recent.end;
    for (uint32_t i = 0; i < watching->count; i++) {
        feed_place *place = &watching->viewers[i]->place;
        if (feed_holds(&watching->recent, place)) {
            needed = MIN(needed, place->next);
        }
    }
    feed_trim(&watching->recent, needed);
    target_unlock(target);
}

viewer *viewer_join(audience *watching) {
    viewer *guest = audience_is_full(watching) ? NULL : calloc(1, sizeof *guest);
    if (guest) {
        guest->watching = watching;
        guest->number = ++watching->last_number;
        pthread_mutex_lock(&watching->target->lock);
        watching->viewers[watching->count++] = guest;
        target_unlock(watching->target);
        audience_catch_up(watching);
    }
    return guest;
}

void viewer_leave(viewer *guest) {
    if (!guest) {
        return;
    }
    audience *watching = guest->watching;
    uint32_t index = 0;
    while (watching->viewers[index] != guest) {
        index++;
    }
    pthread_mutex_lock(&watching->target->lock);
    watching->viewers[index] = watching->viewers[--watching->count];
    target_unlock(watching->target);
    if (guest->announced) {
        event_queue_post(watching->target->events,
                         &(dio_event){DIO_EVENT_VIEWER, .viewer = guest->number});
    }
    remote_cancel(watching->painter, guest->number);
    blob_release(guest->sending);
    free(guest);
}

// Leaves `sending` NULL if there is nothing to say. False if memory ran out.
static bool start_message(viewer *guest) {
    audience *watching = guest->watching;
    if (memcmp(&guest->shown, &watching->shown, sizeof guest->shown) != 0) {
        guest->shown = watching->shown;
        guest->sending = message_of_settings(&guest->shown);
        return guest->sending;
    }
    for (page_asset asset = 0; asset < ASSET_COUNT; asset++) {
        if (guest->assets[asset] == ASKED) {
            const void **kept = &watching->assets[asset];
            *kept = *kept ? *kept : message_of_asset(asset);
            guest->assets[asset] = GIVEN;
            guest->sending = blob_retain(*kept);
            return guest->sending;
        }
    }
    if (guest->awaits_frame && remote_take(watching->painter, guest->number, &guest->sending)) {
        guest->awaits_frame = false;
        return guest->sending;
    }
    guest->sending = feed_take(&watching->recent, watching->target, &guest->place);
    return guest->place.has_scene;
}

dismissal viewer_read(viewer *guest, uint8_t *bytes, size_t *size) {
    size_t capacity = *size;
    for (*size = 0; *size < capacity;) {
        if (!guest->sending && !start_message(guest)) {
            return DISMISS_OUT_OF_MEMORY;
        }
        if (!guest->sending) {
            break;
        }
        size_t length = MIN(capacity - *size, blob_size(guest->sending) - guest->sent);
        memcpy(bytes + *size, (const uint8_t *)guest->sending + guest->sent, length);
        *size += length;
        guest->sent += length;
        if (guest->sent == blob_size(guest->sending)) {
            blob_release(guest->sending);
            guest->sending = NULL;
            guest->sent = 0;
        }
    }
    return DISMISS_NOT;
}

static dismissal obey(viewer *guest, page_request *request) {
    audience *watching = guest->watching;
    if (request->kind == REQUEST_EVENT) {
        bool introduces = request->event.kind == DIO_EVENT_VIEWER;
        if (introduces == guest->announced) { // A page does that first, and once.
            return DISMISS_NONSENSE;
        }
        guest->announced = true;
        request->event.down |= introduces;
        request->event.viewer = guest->number;
        event_queue_post(watching->target->events, &request->event);
    } else if (request->kind == REQUEST_ASSET && guest->assets[request->asset] == UNASKED) {
        guest->assets[request->asset] = ASKED;
        watching->wake(watching->user);
    } else if (request->kind == REQUEST_FRAME && !guest->awaits_frame) {
        request->order.viewer = guest->number;
        guest->awaits_frame = remote_add(watching->painter, &request->order);
        return guest->awaits_frame ? DISMISS_NOT : DISMISS_OUT_OF_MEMORY;
    }
    return DISMISS_NOT;
}

dismissal viewer_hear(viewer *guest, const char *piece, size_t size, bool is_last) {
    double now = clock_seconds();
    double earned = (now - guest->heard_at) * LIMIT_VIEWER_MESSAGE_RATE;
    guest->allowance = MIN(guest->allowance + earned, 2.0 * LIMIT_VIEWER_MESSAGE_RATE) - 1;
    guest->heard_at = now;
    if (guest->allowance < 0) {
        return DISMISS_TOO_FAST;
    }
    if (size > sizeof guest->heard - guest->heard_size) {
        return DISMISS_TOO_LARGE;
    }
    memcpy(guest->heard + guest->heard_size, size ? piece : "", size);
    guest->heard_size += size;
    if (!is_last) {
        return DISMISS_NOT;
    }
    page_request request;
    bool valid = request_parse(guest->heard, guest->heard_size, &request);
    guest->heard_size = 0;
    return valid ? obey(guest, &request) : DISMISS_NONSENSE;
}
