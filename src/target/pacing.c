#include "target/pacing.h"

#include "base/vector.h"

// A time that is a slot's start but for rounding belongs to that slot.
static double slot_of(double time, double period) {
    return floor(time / period + 1e-4);
}

double lattice_next(const lattice *slots, double period, double now) {
    double slot = slot_of(now, period);
    bool is_taken = slots->has_drawn && slot == slot_of(slots->drawn_at, period);
    return is_taken ? (slot + 1) * period : now;
}

bool lattice_take(lattice *slots, double period, double started, double finished) {
    bool is_late = slots->in_motion
                       ? slot_of(finished, period) > slot_of(slots->drawn_at, period) + 1
                       : finished - started > period;
    slots->has_drawn = true;
    slots->drawn_at = started;
    return is_late;
}

uint32_t governor_scale(const governor *state) {
    return FULL_SCALE - state->reduction;
}

// It takes two frames to move it, so that one which compiled a shader or decoded a texture does
// not. Cost is taken to follow the area, which overrates both directions and so settles.
void governor_note(governor *state, double cost, double budget) {
    const double margin = 0.9;
    double earlier = state->last_cost;
    state->last_cost = cost;
    if (earlier <= 0) {
        return;
    }
    double scale = governor_scale(state);
    double wanted = scale;
    if (MIN(cost, earlier) > budget) {
        wanted = floor(scale * sqrt(margin * budget / MIN(cost, earlier)));
    } else if (MAX(cost, earlier) < budget) {
        wanted = MAX(scale, floor(scale * sqrt(margin * budget / MAX(cost, earlier))));
    }
    uint32_t reduction = FULL_SCALE - (uint32_t)CLAMP(wanted, LEAST_SCALE, FULL_SCALE);
    if (reduction != state->reduction) {
        *state = (governor){reduction};
    }
}
