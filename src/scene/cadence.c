#include "scene/cadence.h"

#include "base/vector.h"

// In seconds. Ticks that are closer are a program catching up, and say nothing of its rhythm.
static const double SHORTEST_GAP = 0.001;

// A tick after a longer silence ends a rest or a stall, and is shown at once.
static const double LONGEST_GAP = 0.55;

// The median, so that one late tick does not slow the step after it.
static double usual_gap(const cadence *rhythm) {
    const double *gaps = rhythm->gaps;
    if (rhythm->gap_count < 2) {
        return gaps[0];
    }
    double low = MIN(gaps[0], gaps[1]);
    double high = MAX(gaps[0], gaps[1]);
    return CLAMP(gaps[2], low, high);
}

void cadence_tick(cadence *rhythm, double now) {
    double gap = now - rhythm->ticked_at;
    bool continues = rhythm->has_ticked && gap >= 0 && gap <= LONGEST_GAP;
    if (continues && gap >= SHORTEST_GAP) {
        rhythm->gaps[2] = rhythm->gaps[1];
        rhythm->gaps[1] = rhythm->gaps[0];
        rhythm->gaps[0] = gap;
        rhythm->gap_count = MIN(rhythm->gap_count + 1, 3U);
    }
    rhythm->has_ticked = true;
    rhythm->ticked_at = now;
    rhythm->duration = continues ? usual_gap(rhythm) : 0;
}

double cadence_progress(const cadence *rhythm, double now) {
    double elapsed = now - rhythm->ticked_at;
    const double rounding = 1e-9;
    return elapsed + rounding >= rhythm->duration || elapsed < 0 ? 1 : elapsed / rhythm->duration;
}

double cadence_patience(const cadence *rhythm) {
    return rhythm->duration > 0 ? rhythm->ticked_at + 2 * rhythm->duration : -(double)INFINITY;
}
