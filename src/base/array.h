// Growable arrays. A zeroed one is empty. The macros evaluate `array` more than once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// These three are false, and leave the array as it was, if memory ran out.
#define ARRAY_RESERVE(array, wanted)                                                               \
    ((size_t)(wanted) <= (array).capacity ||                                                       \
     array_grow((void *)&(array).at, &(array).capacity, wanted, sizeof *(array).at))

#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                    \
     ((array).at[(array).count] = (__VA_ARGS__), (array).count++, true))

// New elements are zeroed.
#define ARRAY_RESIZE(array, wanted)                                                                \
    (ARRAY_RESERVE(array, wanted) &&                                                               \
     array_set_count((array).at, &(array).count, wanted, sizeof *(array).at))

#define ARRAY_FREE(array)                                                                          \
    (free((void *)(array).at), (array).at = NULL, (array).count = (array).capacity = 0)

bool array_grow(void *pointer_to_elements, size_t *capacity, size_t wanted, size_t size);
bool array_set_count(void *elements, size_t *count, size_t wanted, size_t size);
