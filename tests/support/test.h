// What every test includes: cmocka, seeded random numbers and the corpus of outside files.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "diorama/error.h"

// Fails with the error's message unless `call` returns something true.
#define assert_ok(call, error)                                                                     \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s: %s", #call, (error).message);                                            \
        }                                                                                          \
    } while (0)

#define assert_near(value, expected, tolerance)                                                    \
    check_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)

void check_near(double value, double expected, double tolerance, const char *name, const char *file,
                int line);

// SplitMix64. The state is the seed, so a failing case can be run again.
uint64_t random_next(uint64_t *state);
uint32_t random_below(uint64_t *state, uint32_t limit);
float random_between(uint64_t *state, float low, float high);

// The path of a file under $DIORAMA_CORPUS, valid until the next call. Skips the test, and says
// so, when there is no corpus.
const char *corpus_path(const char *relative);

// Whether tests that repeat something are to do so at full length, as under `./dev test soak`.
bool soaking(void);
