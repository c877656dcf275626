// What every target asks of the code that it runs.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "scene/scene.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Also serves as a dio_log.
void require_printable(void *user, const char *message);

// Gives `done`. A refusal must have a code, and a message that is safe to show.
bool accepted(bool done, const dio_error *error);

// Whether the batch asks for a buffer so large that it would run the same code, for longer.
bool is_bulky(const dio_batch *batch);

// Either may be NULL.
void try_batch(scene *state, const dio_batch *batch);

// Whatever a scene has accepted, its snapshot must be accepted too, by way of its bytes.
void check_and_free(scene *state);
