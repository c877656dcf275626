// The rhythm of a program's ticks on the live clock, and how far the present step has come.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A zeroed one has seen no tick.
typedef struct cadence {
    bool has_ticked;
    double ticked_at;
    double duration; // Of the step that began then; 0 if it is shown at once.
    double gaps[3];  // Between the last ticks, newest first.
    uint32_t gap_count;
} cadence;

void cadence_tick(cadence *rhythm, double now);

// From 0 to 1.
double cadence_progress(const cadence *rhythm, double now);

// Until this time another tick is expected, and moves that came without one wait for it.
double cadence_patience(const cadence *rhythm);
