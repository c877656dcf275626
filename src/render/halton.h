// Places that are spread evenly, however many of them are taken.
#pragma once

#include <stdint.h>

// The index's digits in that base, mirrored about the point: from 0 up to 1.
static inline float halton(uint32_t index, uint32_t base) {
    float sum = 0;
    for (float share = 1; index > 0; index /= base) {
        share /= (float)base;
        sum += share * (float)(index % base);
    }
    return sum;
}
