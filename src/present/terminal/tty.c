#include "present/terminal/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/clock.h"

// An escape that nothing follows for this long is the key.
static const double ESCAPE_SECONDS = 0.05;

bool tty_open(tty *line, dio_error *error) {
    // Opening it anew keeps O_NONBLOCK from the standard streams, which other programs share.
    *line = (tty){.file = open("/dev/tty", O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)};
    if (line->file < 0 || tcgetattr(line->file, &line->cooked) != 0) {
        error_set(error, DIO_UNSUPPORTED, "this process has no terminal (/dev/tty: %s)",
                  strerror(errno));
        tty_close(line);
        return false;
    }
    return true;
}

void tty_close(tty *line) {
    if (line->file >= 0) {
        close(line->file);
    }
    ARRAY_FREE(line->unsent);
    line->file = -1;
}

void tty_set_raw(tty *line, bool raw) {
    struct termios mode = line->cooked;
    if (raw) {
        mode.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | ISTRIP | IXON);
        mode.c_oflag |= OPOST | ONLCR;
        mode.c_lflag = (mode.c_lflag & ~(tcflag_t)(ECHO | ICANON | IEXTEN)) | NOFLSH;
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
    }
    while (tcsetattr(line->file, TCSANOW, &mode) != 0 && errno == EINTR) {
    }
}

struct winsize tty_size(const tty *line) {
    struct winsize size = {0};
    ioctl(line->file, TIOCGWINSZ, &size);
    return size;
}

bool message_open(message *text, dio_error *error) {
    *text = (message){0};
    text->file = open_memstream(&text->bytes, &text->size);
    return text->file || FAIL_MEMORY(error);
}

void message_drop(message *text) {
    if (text->file) {
        fclose(text->file);
    }
    free(text->bytes);
    *text = (message){0};
}

static bool queue(tty *line, const char *bytes, size_t size) {
    if (line->hung_up || size == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(line->unsent, line->unsent.count + size)) {
        return false;
    }
    memcpy(line->unsent.at + line->unsent.count, bytes, size);
    line->unsent.count += size;
    return true;
}

bool tty_send(tty *line, message *text, dio_error *error) {
    bool queued =
        fflush(text->file) == 0 && !ferror(text->file) && queue(line, text->bytes, text->size);
    message_drop(text);
    return queued || FAIL_MEMORY(error);
}

bool tty_send_text(tty *line, const char *text) {
    return queue(line, text, strlen(text));
}

void tty_abandon_unsent(tty *line) {
    bool cut = line->sent > 0;
    line->unsent.count = line->sent = 0;
    if (cut) {
        tty_send_text(line, "\033\\\033\\"); // Twice, since the cut may be just after an escape.
    }
}

void tty_wait(tty line, int other, double deadline) {
    if (sequence_is_ambiguous(&line.reader)) {
        deadline = fmin(deadline, line.last_read + ESCAPE_SECONDS);
    }
    struct pollfd files[] = {
        {line.hung_up ? -1 : line.file, (short)(POLLIN | (tty_has_unsent(&line) ? POLLOUT : 0))},
        {other, POLLIN},
    };
    double milliseconds = ceil(fmax(0, 1000 * (deadline - clock_seconds())));
    poll(files, COUNT_OF(files), milliseconds < INT32_MAX ? (int)milliseconds : -1);
}

// The bytes that a read or a write moved.
static size_t count_moved(tty *line, ssize_t result) {
    if (result == 0 || (result < 0 && errno != EAGAIN && errno != EINTR)) {
        line->hung_up = true;
    }
    return result > 0 ? (size_t)result : 0;
}

static void write_unsent(tty *line) {
    for (size_t count = 1; count > 0 && line->sent < line->unsent.count; line->sent += count) {
        count = count_moved(
            line, write(line->file, line->unsent.at + line->sent, line->unsent.count - line->sent));
        line->last_written = count > 0 ? clock_seconds() : line->last_written;
    }
    if (line->hung_up || line->sent == line->unsent.count) {
        line->unsent.count = line->sent = 0;
    }
}

void tty_exchange(tty *line, void (*take)(void *user, const sequence *read), void *user) {
    uint8_t bytes[4096];
    size_t count = line->hung_up ? 0 : count_moved(line, read(line->file, bytes, sizeof bytes));
    sequence whole;
    for (size_t i = 0; i < count; i++) {
        if (sequence_read(&line->reader, bytes[i], &whole)) {
            take(user, &whole);
        }
    }
    if (count > 0) {
        line->last_read = clock_seconds();
    } else if (sequence_is_ambiguous(&line->reader) &&
               clock_seconds() >= line->last_read + ESCAPE_SECONDS) {
        whole = sequence_settle(&line->reader);
        take(user, &whole);
    }
    write_unsent(line);
}
