// Handing a shared texture to another process, and taking turns with it. Waiting is done on the
// caller's thread and never on the device, so a producer that hangs cannot stop a frame.
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/descriptor.h"
#include "diorama/sharing.h"

// A message is sent in one piece, and starts with one of these, without its terminator.
#define OFFER_TAG "DIOSHM01"
#define IMAGE_OFFER_TAG "DIOIMG01"
#define SIGNAL_TAG "DIOSIG01"

enum {
    TAG_BYTES = sizeof OFFER_TAG - 1
};

typedef struct offer {
    char tag[TAG_BYTES];
    dio_shared_layout layout;
    dio_shared_memory memory; // Its descriptor is attached.
    dio_shared_image image;   // A buffer's offer ends before this.
} offer;

_Static_assert(sizeof(offer) == 120, "docs/shared-textures.md gives the layout");

static size_t size_of_message(const char *tag) {
    if (memcmp(tag, SIGNAL_TAG, TAG_BYTES) == 0) {
        return TAG_BYTES;
    }
    return memcmp(tag, IMAGE_OFFER_TAG, TAG_BYTES) == 0 ? sizeof(offer) : offsetof(offer, image);
}

static bool is_tag_for(const char *tag, const char *expected) {
    return memcmp(tag, expected, TAG_BYTES) == 0 || (memcmp(expected, OFFER_TAG, TAG_BYTES) == 0 &&
                                                     memcmp(tag, IMAGE_OFFER_TAG, TAG_BYTES) == 0);
}

static double deadline_in(double seconds) {
    return seconds < 0 ? (double)INFINITY : clock_seconds() + seconds;
}

static dio_waited wait_until(int descriptor, double deadline, const char *what, dio_error *error) {
    struct pollfd watched = {descriptor, POLLIN};
    for (;;) {
        double left = fmin(fmax(ceil(1e3 * (deadline - clock_seconds())), 0), INT_MAX);
        int count = poll(&watched, 1, (int)left);
        if (count > 0 && watched.revents & POLLIN) {
            return DIO_WAIT_READY;
        }
        if (count > 0 || (count < 0 && errno != EINTR)) {
            error_set(error, DIO_IO, "%s is closed or has failed", what);
            return DIO_WAIT_FAILED;
        }
        if (count == 0 && left < INT_MAX) {
            return DIO_WAIT_PENDING;
        }
    }
}

static bool check_socket(int socket, dio_error *error) {
    return descriptor_is_local_socket(socket) ||
           FAIL(error, DIO_BAD_ARGUMENT, "descriptor %d is not a Unix socket", socket);
}

static bool send_message(int socket, const void *message, size_t size, int attached,
                         dio_error *error) {
    return check_socket(socket, error) &&
           (descriptor_write(socket, true, message, size, attached) ||
            FAIL(error, DIO_IO, "the other process could not be told: %s", strerror(errno)));
}

// `message` comes with the tag that is expected. The message stays in the socket, and `attached`
// gets a copy of its descriptor, if it has one, whatever the outcome.
static dio_waited look_at_message(int socket, double deadline, void *message, size_t size,
                                  int *attached, dio_error *error) {
    char tag[TAG_BYTES];
    memcpy(tag, message, sizeof tag);
    dio_waited waited = check_socket(socket, error)
                            ? wait_until(socket, deadline, "the socket", error)
                            : DIO_WAIT_FAILED;
    if (waited != DIO_WAIT_READY) {
        return waited;
    }
    size_t count = descriptor_peek(socket, message, size, attached);
    if (count == 0) {
        error_set(error, DIO_IO, "the other process has closed the socket");
        return DIO_WAIT_FAILED;
    }
    if (count < size_of_message(message) || !is_tag_for(message, tag)) {
        error_set(error, DIO_BAD_STREAM, "the other process sent something else than a whole %.8s",
                  tag);
        return DIO_WAIT_FAILED;
    }
    return DIO_WAIT_READY;
}

static void close_attached(int attached) {
    if (attached >= 0) {
        close(attached);
    }
}

bool dio_shared_send(int socket, const dio_shared *shared, dio_error *error) {
    if (!shared) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the shared texture is NULL");
    }
    offer message = {.layout = *dio_shared_get_layout(shared),
                     .memory = *dio_shared_get_memory(shared)};
    const dio_shared_image *image = dio_shared_get_image(shared);
    message.image = image ? *image : (dio_shared_image){0};
    memcpy(message.tag, image ? IMAGE_OFFER_TAG : OFFER_TAG, TAG_BYTES);
    return send_message(socket, &message, size_of_message(message.tag), message.memory.descriptor,
                        error);
}

dio_waited dio_shared_receive(int socket, double seconds, dio_target *target, dio_shared **shared,
                              dio_error *error) {
    if (!shared) {
        error_set(error, DIO_BAD_ARGUMENT, "the place for the shared texture is NULL");
        return DIO_WAIT_FAILED;
    }
    *shared = NULL;
    offer message;
    memcpy(message.tag, OFFER_TAG, TAG_BYTES);
    int memory = -1;
    dio_waited waited =
        look_at_message(socket, deadline_in(seconds), &message, sizeof message, &memory, error);
    if (waited == DIO_WAIT_READY) {
        size_t size = size_of_message(message.tag);
        descriptor_read(socket, &message, size, NULL);
        message.memory.descriptor = memory;
        *shared = size == sizeof message
                      ? dio_shared_import_image(target, &message.layout, &message.image,
                                                &message.memory, error)
                      : dio_shared_import(target, &message.layout, &message.memory, error);
        waited = *shared ? DIO_WAIT_READY : DIO_WAIT_FAILED;
    }
    close_attached(memory);
    return waited;
}

bool dio_shared_signal(int socket, int fence, dio_error *error) {
    return send_message(socket, SIGNAL_TAG, TAG_BYTES, fence, error);
}

static dio_waited wait_for_fence(int fence, double deadline, dio_error *error) {
    return fence < 0 ? DIO_WAIT_READY : wait_until(fence, deadline, "the fence", error);
}

dio_waited dio_shared_wait(int socket, double seconds, dio_error *error) {
    double deadline = deadline_in(seconds);
    char message[] = SIGNAL_TAG;
    int fence = -1;
    dio_waited waited = look_at_message(socket, deadline, message, TAG_BYTES, &fence, error);
    if (waited == DIO_WAIT_READY) {
        waited = wait_for_fence(fence, deadline, error);
        if (waited != DIO_WAIT_PENDING) {
            descriptor_read(socket, message, TAG_BYTES, NULL);
        }
    }
    close_attached(fence);
    return waited;
}

dio_waited dio_shared_wait_fence(int fence, double seconds, dio_error *error) {
    return wait_for_fence(fence, deadline_in(seconds), error);
}
