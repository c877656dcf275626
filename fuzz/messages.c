// The short messages that come from a terminal, a browser, another process or a command line.
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/os/descriptor.h"
#include "checks.h"
#include "diorama/diorama.h"
#include "present/terminal/abilities.h"
#include "present/terminal/input.h"
#include "present/terminal/layout.h"
#include "target/web/audience.h"
#include "target/web/door.h"
#include "targets.h"

enum {
    MOST_LINES = 64,
    MOST_OFFER_BYTES = 256, // A socket holds as many, with nobody reading.
};

static void require_whole_event(void *user, const dio_event *event) {
    (void)user;
    REQUIRE(event->kind != DIO_EVENT_NONE && memchr(event->text, 0, sizeof event->text));
}

static void try_terminal(const uint8_t *bytes, size_t size) {
    terminal_input input = {require_whole_event, .key_releases = size % 2, .mouse_scale = {8, 16}};
    abilities known = {0};
    sequence_reader reader = {0};
    for (size_t i = 0; i < size; i++) {
        sequence whole;
        if (sequence_read(&reader, bytes[i], &whole)) {
            abilities_learn(&known, &whole);
            input_take(&input, &whole);
        } else if (i + 1 == size && sequence_is_ambiguous(&reader)) {
            whole = sequence_settle(&reader);
            input_take(&input, &whole);
        }
    }
    layout place = layout_for(&known, DIO_TERMINAL_AUTO, &(struct winsize){24, 80});
    REQUIRE(place.size[0] <= LIMIT_PICTURE_SIDE && place.size[1] <= LIMIT_PICTURE_SIDE);
    layout_fit(&place, 640, 480);
}

static dio_target *open_target(void) {
    return dio_open(&(dio_options){.start = DIO_START_ON_DEMAND}, NULL);
}

static void wake_nobody(void *user) {
    (void)user;
}

// A line that ends in a space is a piece of a longer message.
static void try_browser(char **lines) {
    dio_target *target = open_target();
    audience *watching = target ? audience_new(target, &(dio_options){0}, wake_nobody, NULL) : NULL;
    viewer *guest = watching ? viewer_join(watching) : NULL;
    for (; guest && *lines; lines++) {
        size_t size = strlen(*lines);
        if (viewer_hear(guest, *lines, size, size == 0 || (*lines)[size - 1] != ' ')) {
            break;
        }
    }
    viewer_leave(guest);
    if (watching) {
        audience_stop_drawing(watching);
    }
    audience_free(watching);
    for (dio_event event; target && dio_wait_event(target, &event, 0);) {
        require_whole_event(NULL, &event);
        REQUIRE(event.viewer == 1);
    }
    dio_close(target);
}

static void try_request(char **lines) {
    const door entrance = {-1, "0123456789abcdef0123456789abcdef", "here"};
    if (lines[0] && lines[1] && lines[2] && door_admit(&entrance, lines[0], lines[1], lines[2])) {
        REQUIRE(strncmp(lines[0] + 1, entrance.token, TOKEN_LENGTH) == 0);
        REQUIRE(!*lines[2] || strcasestr(lines[2], lines[1]));
    }
}

// An input of odd size comes with a descriptor.
static void try_offer(const uint8_t *bytes, size_t size) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    descriptor_write(ends[1], true, bytes, MIN(size, MOST_OFFER_BYTES), size % 2 ? ends[0] : -1);
    close(ends[1]);
    dio_error error = {0};
    dio_shared *shared = NULL;
    dio_target *target = open_target();
    accepted(dio_shared_receive(ends[0], 0, target, &shared, &error) != DIO_WAIT_FAILED, &error);
    accepted(dio_shared_wait(ends[0], 0, &error) != DIO_WAIT_FAILED, &error);
    dio_shared_free(shared);
    dio_close(target);
    while (descriptor_read(ends[0], &error, sizeof error, NULL) > 0) {
    }
    close(ends[0]);
}

// Each line has memory of its own, so that reading past its end shows.
static void try_lines(void (*attempt)(char **lines), const char *text, size_t size) {
    char *owned[MOST_LINES + 1] = {0};
    for (size_t count = 0, start = 0; start <= size && count < MOST_LINES; count++) {
        const char *end = memchr(text + start, '\n', size - start);
        size_t length = end ? (size_t)(end - text) - start : size - start;
        owned[count] = strndup(text + start, length);
        start += length + 1;
    }
    char *lines[MOST_LINES + 1];
    attempt((char **)memcpy((void *)lines, (void *)owned, sizeof lines));
    for (size_t i = 0; i < MOST_LINES; i++) {
        free(owned[i]);
    }
}

void run_message(const uint8_t *bytes, size_t size) {
    if (size-- == 0) {
        return;
    }
    int kind = *bytes++;
    if (kind == MESSAGE_TERMINAL) {
        try_terminal(bytes, size);
    } else if (kind == MESSAGE_BROWSER) {
        try_lines(try_browser, (const char *)bytes, size);
    } else if (kind == MESSAGE_REQUEST) {
        try_lines(try_request, (const char *)bytes, size);
    } else if (kind == MESSAGE_OFFER) {
        try_offer(bytes, size);
    } else if (kind == MESSAGE_ARGUMENTS) {
        try_lines(try_arguments, (const char *)bytes, size);
    }
}
