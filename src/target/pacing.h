// When a live target draws, and how large. Neither part reads a clock.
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
