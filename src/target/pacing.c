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

static const double HOLDING_TIME = 2;
static const double LEAST_GAIN = 1.1;

// How many times as long a real frame is taken to need with generation, until that is measured.
static const double EXPECTED_COST = 1.4;

static double generated_rate(double interval, const paced_frame *frame) {
    interval = MAX(interval, 2 * frame->period);
    return (interval <= frame->longest ? 2 : 1) / interval;
}

// A trial that failed is slowly forgotten, in case something else was to blame.
static bool is_worth_trying(generation_choice *choice, double interval, double work,
                            const paced_frame *frame) {
    choice->plain_rate = 1 / interval;
    choice->extra_cost *= 0.9;
    choice->settled_work = 0;
    double expected = MAX(interval, work * (EXPECTED_COST + choice->extra_cost));
    return generated_rate(expected, frame) >= LEAST_GAIN * choice->plain_rate;
}

// Once frames have become much lighter or heavier, the rate without it must be measured again.
static bool is_worth_keeping(generation_choice *choice, double interval, double work,
                             const paced_frame *frame) {
    if (choice->settled_work > 0) {
        double change = work / choice->settled_work;
        return change > 0.75 && change < 1.33 &&
               generated_rate(interval, frame) >= LEAST_GAIN * choice->plain_rate;
    }
    bool gains = generated_rate(interval, frame) >= LEAST_GAIN * choice->plain_rate;
    choice->settled_work = work;
    choice->extra_cost = gains ? 0 : 2 * MAX(interval * choice->plain_rate - 1, 1);
    return gains;
}

void generation_note(generation_choice *choice, const paced_frame *frame) {
    choice->count++;
    choice->elapsed += frame->interval;
    choice->busy += frame->work;
    if (choice->elapsed < HOLDING_TIME) {
        return;
    }
    choice->is_on = (choice->is_on ? is_worth_keeping : is_worth_trying)(
        choice, choice->elapsed / choice->count, choice->busy / choice->count, frame);
    choice->count = 0;
    choice->elapsed = choice->busy = 0;
}
