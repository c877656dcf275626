// The unused parts of one block of memory: first fit, with neighbours joined.
#pragma once

#include <stdint.h>

#include "base/array.h"

typedef struct range {
    uint64_t offset, size;
} range;

typedef struct ranges {
    ARRAY(range) unused; // In order.
    size_t taken;
    uint64_t too_large; // No range is this large, which spares a search of a full block.
} ranges;

// False if memory ran out.
bool ranges_start(ranges *space, uint64_t size);
void ranges_free(ranges *space);

// False if there is no room. The alignment is a power of two.
bool ranges_take(ranges *space, uint64_t size, uint64_t alignment, uint64_t *offset);
void ranges_give_back(ranges *space, range returned);

static inline uint64_t align_up(uint64_t value, uint64_t power_of_two) {
    return (value + power_of_two - 1) & ~(power_of_two - 1);
}
