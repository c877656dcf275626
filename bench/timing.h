// The clocks and the sums that the benchmarks share.
#pragma once

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static inline double milliseconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

// Of all the process's threads together.
static inline double cpu_milliseconds(void) {
    return milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static inline double wall_milliseconds(void) {
    return milliseconds_on(CLOCK_MONOTONIC);
}

// The most memory that the process has held.
static inline double peak_mebibytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / 1024;
}

static inline int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// It leaves them sorted.
static inline double median(double *times, size_t count) {
    qsort(times, count, sizeof *times, compare_times);
    return times[count / 2];
}
