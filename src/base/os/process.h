// Child processes. A child gets its arguments as they are, with no shell, and none of the caller's
// descriptors. Every child that was started must be ended with process_finish or process_kill.
#pragma once

#include <sys/types.h>

#include "diorama/error.h"

typedef struct process {
    pid_t id;
    int channel;  // The other end of its standard input and output.
    int messages; // A file in memory that holds its standard error, so it never waits to write.
    char name[64];
    // The caller may set this once it has started: it writes to its standard error only to fail.
    // Where its exit status is lost, that stands in, and otherwise it counts as a success.
    bool is_quiet;
} process;

// `arguments` ends with NULL. A program name with no slash is looked up on the PATH, and one that
// is not there gives DIO_UNSUPPORTED.
bool process_start(process *child, const char *const arguments[], dio_error *error);

// Sends all the bytes to its standard input. False, with no signal raised, if it has stopped
// reading; process_finish then says why.
bool process_write(process *child, const void *bytes, size_t size);

// Receives exactly `size` bytes of its standard output. False if that ends first, or if
// clock_seconds passes `deadline`.
bool process_read(process *child, void *bytes, size_t size, double deadline);

// Ends its input, drops the rest of its output and waits for it. Unless its exit status is 0, the
// message says how it ended and quotes the end of its standard error.
bool process_finish(process *child, dio_error *error);

// Ends it at once.
void process_kill(process *child);
