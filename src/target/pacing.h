// When a live target draws, how large, and whether it generates frames. No part reads a clock.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Time is cut into slots at whole multiples of a period, and each slot holds at most one frame.
// A zeroed one has drawn nothing.
typedef struct lattice {
    bool has_drawn;
    double drawn_at;
    bool in_motion; // Another frame was wanted as soon as the last one was done.
} lattice;

// The earliest time from `now` on at which a frame may start.
double lattice_next(const lattice *slots, double period, double now);

// Takes the slot in which a frame started, and says whether the frame was late.
bool lattice_take(lattice *slots, double period, double started, double finished);

enum {
    FULL_SCALE = 16, // Sides are scaled by so many sixteenths.
    LEAST_SCALE = 5,
};

// Finds the largest scale whose frames fit a budget. A zeroed one is at full scale.
typedef struct governor {
    uint32_t reduction;
    double last_cost; // At this scale; 0 if there was none yet.
} governor;

uint32_t governor_scale(const governor *state);

// Takes what a frame at that scale cost, in the budget's unit.
void governor_note(governor *state, double cost, double budget);

// Decides whether to show a generated frame before each real one. A zeroed one does not.
typedef struct generation_choice {
    bool is_on;
    uint32_t count;      // Real frames since the last decision,
    double elapsed;      // the seconds that they covered,
    double busy;         // and how many of those went into drawing.
    double plain_rate;   // Frames a second when it was last off.
    double extra_cost;   // Added to what it is expected to cost, after a trial that failed.
    double settled_work; // Seconds for drawing a pair when it proved itself; 0 until then.
} generation_choice;

// A real frame that followed another without a rest. All are in seconds.
typedef struct paced_frame {
    double interval; // Since that one began.
    double work;     // For drawing it.
    double period;   // The least time between two frames that are shown.
    double longest;  // The longest interval within which a pair is still shown evenly.
} paced_frame;

void generation_note(generation_choice *choice, const paced_frame *frame);
