// The hosted kind of target. The scene is kept and checked here like any other, and each batch that
// it takes is passed on to the host.
#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"
#include "diorama/host.h"
#include "target/host/connection.h"
#include "target/target.h"

// A host that is asked to close and has not within this time is killed.
#define CLOSING_SECONDS 5.0

typedef struct hosted {
    dio_target *target;

    // Held through a restart or a change of the display, so that a new host misses none.
    pthread_mutex_t settings_lock;
    dio_options options; // As a new host is to have them, with their own strings.
    bool relative_mouse;
    double clock;

    pthread_mutex_t lock;    // Guards the rest. It is taken last.
    connection *host;        // It changes under the target's lock too.
    uint32_t window_size[2]; // In the desktop's units, once the window has been resized.
} hosted;

static connection *retain_host(hosted *self) {
    pthread_mutex_lock(&self->lock);
    connection *host = connection_retain(self->host);
    pthread_mutex_unlock(&self->lock);
    return host;
}

static bool call_host(connection *host, outgoing request, void *result, size_t size,
                      dio_error *error) {
    packet reply;
    bool answered = connection_call(host, request, size, &reply, error);
    if (answered && size) {
        memcpy(result, reply.body, size);
    }
    packet_free(&reply);
    return answered;
}

// For a request whose reply has a fixed size.
static bool call(hosted *self, outgoing request, void *result, size_t size, dio_error *error) {
    connection *host = retain_host(self);
    bool answered = call_host(host, request, result, size, error);
    connection_release(host);
    return answered;
}

// A host that has gone wrong may send anything, and must not take its client with it.
static bool is_size(uint32_t width, uint32_t height) {
    return MIN(width, height) > 0 && MAX(width, height) <= LIMIT_PICTURE_SIDE;
}

static bool is_picture(const dio_image *image) {
    return is_size(image->width, image->height) && image->channels >= 1 && image->channels <= 4 &&
           (unsigned)image->type <= DIO_SAMPLE_U32;
}

static void take_event(hosted *self, const packet *received) {
    dio_event event = {0};
    memcpy(&event, received->body, MIN(received->header.size, sizeof event - 1));
    event.down = *(const uint8_t *)&event.down;
    event.repeat = *(const uint8_t *)&event.repeat;
    if (event.kind == DIO_EVENT_RESIZE && event.viewer == 0 && is_size(event.width, event.height)) {
        float density = event.value > 0.01f ? event.value : 1;
        target_take_size(self->target, event.width, event.height);
        pthread_mutex_lock(&self->lock);
        self->window_size[0] = (uint32_t)ceilf((float)event.width / density);
        self->window_size[1] = (uint32_t)ceilf((float)event.height / density);
        pthread_mutex_unlock(&self->lock);
    }
    event_queue_post(self->target->events, &event);
}

static void take_frame(const dio_frame_sink *sink, const packet *received) {
    dio_image frame;
    if (sink->show && received->header.size >= sizeof frame) {
        memcpy(&frame, received->body, sizeof frame);
        frame.pixels = received->body + sizeof frame;
        if (is_picture(&frame) &&
            image_byte_count(&frame) == received->header.size - sizeof frame) {
            sink->show(sink->user, &frame);
        }
    }
}

static void take_packet(void *user, const packet *received) {
    hosted *self = user;
    if (!received->body) {
        return;
    }
    if (received->header.kind == PACKET_EVENT) {
        take_event(self, received);
    } else if (received->header.kind == PACKET_FRAME) {
        take_frame(&self->options.sink, received);
    } else if (received->header.kind == PACKET_SIZE) {
        reader body = reader_of(received->body, received->header.size);
        uint32_t width = read_u32(&body);
        uint32_t height = read_u32(&body);
        if (is_size(width, height)) {
            target_take_size(self->target, width, height);
        }
    } else if (received->header.kind == PACKET_WARNING) {
        log_warning(&self->target->log, "%.*s", (int)MIN(received->header.size, LIMIT_NAME_BYTES),
                    received->body);
    }
}

static void announce_exit(void *user, const char *why) {
    const hosted *self = user;
    event_queue_post_text(self->target->events, DIO_EVENT_HOST_EXITED, why);
}

static struct iovec string_part(const char *text) {
    return (struct iovec){(void *)text, text ? strlen(text) + 1 : 0};
}

static bool open_renderer(hosted *self, connection *host, dio_error *error) {
    open_request request = {DIORAMA_VERSION, .shares_memory = true, .options = self->options};
    pthread_mutex_lock(&self->lock);
    if (self->options.window && self->window_size[0]) {
        request.options.width = self->window_size[0];
        request.options.height = self->window_size[1];
    }
    pthread_mutex_unlock(&self->lock);
    const char **strings[] = OPTION_STRINGS(self->options);
    struct iovec parts[1 + COUNT_OF(strings)] = {PART(request)};
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        parts[1 + i] = string_part(*strings[i]);
    }
    outgoing message = {PACKET_OPEN, .parts = parts, .part_count = COUNT_OF(parts)};
    if (!call_host(host, message, NULL, 0, error)) {
        return false;
    }
    display_change mouse = {DISPLAY_RELATIVE_MOUSE, .on = true};
    return (!self->relative_mouse ||
            call_host(host, (outgoing){PACKET_DISPLAY, PARTS(PART(mouse))}, NULL, 0, error)) &&
           (self->clock == 0 ||
            call_host(host, (outgoing){PACKET_SEEK_CLOCK, PARTS(PART(self->clock))}, NULL, 0,
                      error));
}

// Sends the scene and makes the host the target's, with no batch between the two.
static bool hand_over(hosted *self, connection **host, dio_error *error) {
    dio_target *target = self->target;
    dio_batch *snapshot = dio_batch_new(target);
    pthread_mutex_lock(&target->lock);
    if (scene_revision(target->scene) > 0) {
        scene_snapshot(target->scene, snapshot);
    }
    bool sound = batch_is_sound(snapshot, error);
    if (sound) {
        connection_post(*host, &(outgoing){PACKET_SUBMIT, .batch = snapshot});
        pthread_mutex_lock(&self->lock);
        connection *old = self->host;
        self->host = *host;
        *host = old;
        pthread_mutex_unlock(&self->lock);
    }
    target_unlock(target);
    dio_batch_free(snapshot);
    return sound;
}

static bool start_host(hosted *self, dio_error *error) {
    connection *host =
        connection_start(&(connection_listener){take_packet, announce_exit, self}, error);
    bool started = host && open_renderer(self, host, error) && hand_over(self, &host, error);
    if (host) { // The one that failed, or the one that was replaced.
        connection_stop(host, 0);
        connection_release(host);
    }
    return started;
}

static void hosted_close(void *state) {
    hosted *self = state;
    if (self->host) {
        connection_stop(self->host, CLOSING_SECONDS);
        connection_release(self->host);
    }
    const char **strings[] = OPTION_STRINGS(self->options);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        free((void *)*strings[i]);
    }
    pthread_mutex_destroy(&self->lock);
    pthread_mutex_destroy(&self->settings_lock);
    free(self);
}

static void *hosted_open(dio_target *target, const dio_options *options, dio_error *error) {
    hosted *self = malloc(sizeof *self);
    if (!self) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    *self = (hosted){
        .target = target,
        .settings_lock = PTHREAD_MUTEX_INITIALIZER,
        .options = *options,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    bool copied = true;
    const char **strings[] = OPTION_STRINGS(self->options);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        if (*strings[i]) {
            *strings[i] = strdup(*strings[i]);
            copied = copied && *strings[i];
        }
    }
    if (!(copied || FAIL_MEMORY(error)) || !start_host(self, error)) {
        hosted_close(self);
        return NULL;
    }
    return self;
}

static void hosted_applied(void *state, const dio_batch *batch) {
    const hosted *self = state;
    connection_post(self->host, &(outgoing){PACKET_SUBMIT, .batch = batch});
}

static bool take_images(const packet *reply, dio_image *images, size_t count, dio_error *error) {
    reader pixels = reader_of(reply->body, reply->header.size);
    const dio_image *sent = (const dio_image *)read_bytes(&pixels, count * sizeof *images);
    for (size_t i = 0; i < count; i++) {
        if (!sent[i].pixels) {
            continue;
        }
        size_t size = image_byte_count(&sent[i]);
        const uint8_t *bytes = read_bytes(&pixels, size);
        if (!bytes || !is_picture(&sent[i])) {
            return FAIL(error, DIO_BAD_STREAM, "the host's pictures are cut short or damaged");
        }
        images[i] = sent[i];
        images[i].pixels = malloc(size);
        if (!images[i].pixels) {
            return FAIL_MEMORY(error);
        }
        memcpy(images[i].pixels, bytes, size);
    }
    return true;
}

static bool hosted_capture(void *state, const capture_request *request, dio_error *error) {
    size_t camera_bytes = request->cameras ? request->count * sizeof *request->cameras : 0;
    outgoing message = {PACKET_CAPTURE,
                        PARTS(PART(request->options), {request->cameras, camera_bytes})};
    connection *host = retain_host(state);
    packet reply;
    bool captured =
        connection_call(host, message, request->count * sizeof(dio_frame), &reply, error) &&
        take_images(&reply, (dio_image *)request->frames, request->count * IMAGES_IN_FRAME, error);
    packet_free(&reply);
    connection_release(host);
    return captured;
}

static bool hosted_pick(void *state, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error) {
    return call(state, (outgoing){PACKET_PICK, PARTS(PART(x), PART(y))}, hit, sizeof *hit, error);
}

static bool hosted_cast(void *state, const dio_ray *rays, size_t count, dio_hit *hits,
                        dio_error *error) {
    return call(state, (outgoing){PACKET_CAST, PARTS({(void *)rays, count * sizeof *rays})}, hits,
                count * sizeof *hits, error);
}

static void hosted_capabilities(void *state, dio_capabilities *capabilities) {
    call(state, (outgoing){PACKET_CAPABILITIES}, capabilities, sizeof *capabilities, NULL);
}

static void hosted_stats(void *state, dio_stats *stats) {
    call(state, (outgoing){PACKET_STATS}, stats, sizeof *stats, NULL);
}

static bool remember(hosted *self, const display_change *change, dio_error *error) {
    if (change->setting == DISPLAY_TITLE) {
        char *title = strdup(change->title);
        if (!title) {
            return FAIL_MEMORY(error);
        }
        free((void *)self->options.title);
        self->options.title = title;
    } else if (change->setting == DISPLAY_FULL_SCREEN) {
        self->options.full_screen = change->on;
    } else if (change->setting == DISPLAY_RELATIVE_MOUSE) {
        self->relative_mouse = change->on;
    } else if (change->setting == DISPLAY_SIZE) {
        self->options.width = change->width;
        self->options.height = change->height;
        pthread_mutex_lock(&self->lock);
        self->window_size[0] = 0;
        pthread_mutex_unlock(&self->lock);
    }
    return true;
}

// Like a batch, a new size is taken while there is no host, and waits for the next one.
static bool hosted_change_display(void *state, const display_change *change, dio_error *error) {
    hosted *self = state;
    dio_error failure;
    outgoing request = {PACKET_DISPLAY, PARTS(PART(*change), string_part(change->title))};
    pthread_mutex_lock(&self->settings_lock);
    bool changed = call(self, request, NULL, 0, &failure);
    if (!changed && failure.code == DIO_HOST_EXITED && change->setting == DISPLAY_SIZE) {
        target_take_size(self->target, change->width, change->height);
        changed = true;
    }
    changed = changed && remember(self, change, &failure);
    pthread_mutex_unlock(&self->settings_lock);
    return changed || FAIL(error, failure.code, "%s", failure.message);
}

static bool hosted_seek_clock(void *state, double seconds, dio_error *error) {
    hosted *self = state;
    pthread_mutex_lock(&self->settings_lock);
    bool moved = call(self, (outgoing){PACKET_SEEK_CLOCK, PARTS(PART(seconds))}, NULL, 0, error);
    self->clock = moved ? seconds : self->clock;
    pthread_mutex_unlock(&self->settings_lock);
    return moved;
}

const target_kind hosted_kind = {
    .open = hosted_open,
    .close = hosted_close,
    .capture = hosted_capture,
    .pick = hosted_pick,
    .cast = hosted_cast,
    .capabilities = hosted_capabilities,
    .stats = hosted_stats,
    .change_display = hosted_change_display,
    .seek_clock = hosted_seek_clock,
    .applied = hosted_applied,
};

static void kill_host(hosted *self) {
    connection *host = retain_host(self);
    connection_stop(host, 0);
    connection_release(host);
}

bool dio_restart(dio_target *target, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    if (target->kind != &hosted_kind) {
        return FAIL(error, DIO_UNSUPPORTED, "the target has no host to restart");
    }
    hosted *self = target->state;
    kill_host(self); // First, since a call that waits for a host that hangs may hold the locks.
    pthread_mutex_lock(&self->settings_lock);
    bool started = start_host(self, error);
    pthread_mutex_unlock(&self->settings_lock);
    return started;
}

int64_t dio_host_process(dio_target *target) {
    if (!target_check(target, NULL) || target->kind != &hosted_kind) {
        return 0;
    }
    connection *host = retain_host(target->state);
    int64_t id = connection_process(host);
    connection_release(host);
    return id;
}
