#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%s:%d: %s is %.9g, not %.9g within %g", file, line, name, value, expected,
                 tolerance);
    }
}

uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

uint32_t random_below(uint64_t *state, uint32_t limit) {
    return (uint32_t)(random_next(state) % limit);
}

float random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(random_next(state) >> 40) * 0x1p-24f;
}

const char *corpus_path(const char *relative) {
    static char path[4096];
    const char *corpus = getenv("DIORAMA_CORPUS");
    if (!corpus || !*corpus) {
        print_message("skipped: DIORAMA_CORPUS is not set, and this test reads %s\n", relative);
        skip();
    }
    snprintf(path, sizeof path, "%s/%s", corpus, relative);
    return path;
}

bool soaking(void) {
    return getenv("DIORAMA_SOAK") != NULL;
}
