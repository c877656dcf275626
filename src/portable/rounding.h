// From floats to integers. lavapipe runs int(x) and uint(x) one lane at a time, at the cost of
// three loads. Adding 1.5 * 2^23 instead leaves the nearest integer in a float's low bits.
//
// Values must be smaller than 2^22; others, and NaN, give any integer at all.
#ifndef PORTABLE_ROUNDING_H
#define PORTABLE_ROUNDING_H

#include "portable/portable.h"

#ifdef GL_core_profile

const float ROUNDER = 12582912.0;
const int ROUNDER_BITS = 0x4B400000;

int round_to_int(float value) {
    return floatBitsToInt(value + ROUNDER) - ROUNDER_BITS;
}

ivec2 round_to_int(vec2 value) {
    return floatBitsToInt(value + ROUNDER) - ROUNDER_BITS;
}

ivec3 round_to_int(vec3 value) {
    return floatBitsToInt(value + ROUNDER) - ROUNDER_BITS;
}

ivec4 round_to_int(vec4 value) {
    return floatBitsToInt(value + ROUNDER) - ROUNDER_BITS;
}

#else

static inline int round_to_int(float value) {
    return (int)lrintf(value);
}

#endif
#endif
