// The process's controlling terminal, read and written without ever waiting unasked. One thread at
// a time uses it.
#pragma once

#include <stdio.h>
#include <sys/ioctl.h>
#include <termios.h>

#include "base/array.h"
#include "diorama/error.h"
#include "present/terminal/sequences.h"

typedef struct tty {
    int file;
    struct termios cooked; // As it was found.
    ARRAY(char) unsent;
    size_t sent; // Of those.
    sequence_reader reader;
    double last_read;    // By clock_seconds.
    double last_written; // Likewise.
    bool hung_up;
} tty;

bool tty_open(tty *line, dio_error *error);
void tty_close(tty *line);

// In raw mode keys come at once and are not echoed. Ctrl-C and Ctrl-Z still send their signals.
void tty_set_raw(tty *line, bool raw);

struct winsize tty_size(const tty *line);

// Bytes on their way to tty_send, which are written with stdio.
typedef struct message {
    FILE *file; // NULL if memory ran out.
    char *bytes;
    size_t size;
} message;

bool message_open(message *text, dio_error *error);
void message_drop(message *text);

// Queues the message whole or not at all, and drops it.
bool tty_send(tty *line, message *text, dio_error *error);
bool tty_send_text(tty *line, const char *text);

static inline bool tty_has_unsent(const tty *line) {
    return line->unsent.count > 0;
}

// Forgets what is queued. If that cuts a sequence short, it queues what ends one.
void tty_abandon_unsent(tty *line);

// Waits until tty_exchange has something to do, `other` can be read, or the deadline passes. It
// reads a copy of the line, so that no lock need be held meanwhile.
void tty_wait(tty line, int other, double deadline);

// Writes what the terminal has room for, and hands over each sequence that has come.
void tty_exchange(tty *line, void (*take)(void *user, const sequence *read), void *user);
