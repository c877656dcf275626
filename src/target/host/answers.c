#include "target/host/answers.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "diorama/diorama.h"
#include "present/display.h"

void send_or_exit(channel *ends, const outgoing *message) {
    if (!channel_send(ends, message)) {
        log_warning(NULL, "the client has gone, or memory ran out for a packet to it");
        _exit(EXIT_FAILURE);
    }
}

void send_reply(channel *ends, const packet *request, const void *body, size_t size) {
    if (request->header.tag) {
        send_or_exit(ends,
                     &(outgoing){PACKET_REPLY, request->header.tag, PARTS({(void *)body, size})});
    }
}

void send_failure(channel *ends, const packet *request, const dio_error *failure) {
    send_or_exit(ends, &(outgoing){PACKET_FAILURE, request->header.tag, PARTS(PART(*failure))});
}

void send_size(channel *ends, dio_target *target) {
    uint32_t size[2];
    dio_get_size(target, &size[0], &size[1]);
    send_or_exit(ends, &(outgoing){PACKET_SIZE, PARTS(PART(size))});
}

static bool take(reader *body, void *value, size_t size, dio_error *error) {
    const uint8_t *bytes = read_bytes(body, size);
    return bytes ? memcpy(value, bytes, size) != NULL
                 : FAIL(error, DIO_BAD_STREAM, "the request is too short for its kind");
}

bool check_flags(const bool *const *flags, size_t count, dio_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (*(const uint8_t *)flags[i] > 1) {
            return FAIL(error, DIO_BAD_STREAM, "a flag is neither 0 nor 1");
        }
    }
    return true;
}

static bool take_capture_options(reader *body, dio_capture_options *options, dio_error *error) {
    const bool *flags[] = CAPTURE_FLAGS(*options);
    return take(body, options, sizeof *options, error) &&
           check_flags(flags, COUNT_OF(flags), error);
}

static bool send_frames(channel *ends, uint32_t tag, dio_frame *frames, size_t count,
                        dio_error *error) {
    const dio_image *images = (const dio_image *)frames;
    size_t part_count = 1 + count * IMAGES_IN_FRAME;
    struct iovec *parts = calloc(part_count, sizeof *parts);
    if (!parts) {
        return FAIL_MEMORY(error);
    }
    parts[0] = (struct iovec){frames, count * sizeof *frames};
    for (size_t i = 0; i + 1 < part_count; i++) {
        parts[i + 1] = (struct iovec){images[i].pixels, image_byte_count(&images[i])};
    }
    send_or_exit(ends, &(outgoing){PACKET_REPLY, tag, parts, part_count});
    free(parts);
    return true;
}

static bool answer_capture(channel *ends, dio_target *target, uint32_t tag, reader body,
                           dio_error *error) {
    dio_capture_options options;
    if (!take_capture_options(&body, &options, error)) {
        return false;
    }
    size_t views = reader_left(&body) / sizeof(dio_camera);
    size_t count = views ? views : 1;
    dio_camera *cameras = calloc(count, sizeof *cameras);
    dio_frame *frames = calloc(count, sizeof *frames);
    bool sent = ((cameras && frames) || FAIL_MEMORY(error)) &&
                take(&body, cameras, views * sizeof *cameras, error) &&
                (views ? dio_capture_views(target, &options, cameras, views, frames, error)
                       : dio_capture(target, &options, frames, error)) &&
                send_frames(ends, tag, frames, count, error);
    for (size_t i = 0; frames && i < count; i++) {
        dio_frame_free(&frames[i]);
    }
    free(frames);
    free(cameras);
    return sent;
}

static bool answer_cast(channel *ends, dio_target *target, const packet *request, reader body,
                        dio_error *error) {
    size_t count = reader_left(&body) / sizeof(dio_ray);
    dio_ray *rays = calloc(count + 1, sizeof *rays);
    dio_hit *hits = calloc(count + 1, sizeof *hits);
    bool done = ((rays && hits) || FAIL_MEMORY(error)) &&
                take(&body, rays, count * sizeof *rays, error) &&
                dio_cast_rays(target, rays, count, hits, error);
    if (done) {
        send_reply(ends, request, hits, count * sizeof *hits);
    }
    free(hits);
    free(rays);
    return done;
}

static bool change_display(dio_target *target, reader body, dio_error *error) {
    display_change change;
    if (!take(&body, &change, sizeof change, error) ||
        !check_flags((const bool *[]){&change.on}, 1, error)) {
        return false;
    }
    bool has_title = reader_left(&body) && body.bytes[body.size - 1] == 0;
    switch (change.setting) {
    case DISPLAY_TITLE:
        return dio_set_title(target, has_title ? (const char *)body.bytes + body.position : NULL,
                             error);
    case DISPLAY_FULL_SCREEN:
        return dio_set_full_screen(target, change.on, error);
    case DISPLAY_RELATIVE_MOUSE:
        return dio_set_relative_mouse(target, change.on, error);
    case DISPLAY_SIZE:
        return dio_resize(target, change.width, change.height, error);
    }
    return FAIL(error, DIO_BAD_STREAM, "there is no display setting %d", change.setting);
}

typedef union small_reply {
    dio_hit hit;
    dio_capabilities capabilities;
    dio_stats stats;
} small_reply;

static bool answer_small(dio_target *target, packet_kind kind, reader body, small_reply *reply,
                         size_t *size, dio_error *error) {
    uint32_t pixel[2];
    double seconds = 0;
    switch (kind) {
    case PACKET_PICK:
        *size = sizeof reply->hit;
        return take(&body, pixel, sizeof pixel, error) &&
               dio_pick(target, pixel[0], pixel[1], &reply->hit, error);
    case PACKET_CAPABILITIES:
        *size = sizeof reply->capabilities;
        dio_get_capabilities(target, &reply->capabilities);
        return true;
    case PACKET_STATS:
        *size = sizeof reply->stats;
        dio_get_stats(target, &reply->stats);
        return true;
    case PACKET_DISPLAY:
        return change_display(target, body, error);
    case PACKET_SEEK_CLOCK:
        return take(&body, &seconds, sizeof seconds, error) &&
               dio_seek_clock(target, seconds, error);
    default:
        return FAIL(error, DIO_BAD_STREAM, "an open host takes no packet of kind %d", kind);
    }
}

void answer_request(channel *ends, dio_target *target, const packet *request) {
    reader body = reader_of(request->body, request->header.size);
    dio_error failure;
    small_reply reply;
    size_t size = 0;
    if (request->header.kind == PACKET_CAPTURE) {
        if (!answer_capture(ends, target, request->header.tag, body, &failure)) {
            send_failure(ends, request, &failure);
        }
    } else if (request->header.kind == PACKET_CAST) {
        if (!answer_cast(ends, target, request, body, &failure)) {
            send_failure(ends, request, &failure);
        }
    } else if (answer_small(target, request->header.kind, body, &reply, &size, &failure)) {
        if (request->header.kind == PACKET_DISPLAY) {
            send_size(ends, target);
        }
        send_reply(ends, request, &reply, size);
    } else {
        send_failure(ends, request, &failure);
    }
}
