// Condition variables that wait by the clock of clock.h, which setting the date does not move.
#pragma once

#include <math.h>
#include <pthread.h>
#include <stdbool.h>

#include "base/os/clock.h"

// False once the deadline, which may be infinite, has passed.
static inline bool condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock,
                                        double deadline) {
    const double never = 1e15;
    if (deadline >= never) {
        return pthread_cond_wait(condition, lock) == 0;
    }
    double whole = floor(deadline);
    struct timespec until = {(time_t)whole, (long)((deadline - whole) * 1e9)};
    return pthread_cond_timedwait(condition, lock, &until) == 0;
}

static inline void condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}
