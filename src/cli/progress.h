// A progress bar on standard error. It shows only on a terminal, and only for more than one step.
#pragma once

#include "diorama/error.h"

typedef struct progress {
    size_t total;
    const char *unit; // What the steps are, such as "files".
    double started;
    bool shown;
} progress;

// Since some fixed moment, never going back.
double seconds_now(void);

progress progress_start(size_t total, const char *unit);
void progress_show(const progress *bar, size_t done);

// Leaves the line empty, for a message or at the end.
void progress_erase(const progress *bar);
