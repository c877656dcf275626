// Reading memory 64 bits at a time. On a CPU a load whose address differs between lanes costs by
// the element, whatever its size, and such loads are most of what shading costs there.
#ifndef WORDS_GLSL
#define WORDS_GLSL

#include "portable/portable.h"

BUFFER(Words, uint, 4);
BUFFER(Floats, float, 4);
BUFFER(WordPairs, uint64_t, 8);

// Whether the device is a CPU, whose 64-bit loads need no alignment.
layout(constant_id = 0) const bool ON_CPU = false;

// `base` is a multiple of 8.
uvec2 load_pair(address base, uint pair) {
    return unpackUint2x32(WordPairs(base).at[pair]);
}

vec2 load_float_pair(address base, uint pair) {
    return uintBitsToFloat(load_pair(base, pair));
}

// The word at an index, and the one after it.
uvec2 load_neighbours(address base, uint word) {
    if (ON_CPU) {
        return load_pair(base + 4 * uint64_t(word), 0);
    }
    return uvec2(Words(base).at[word], Words(base).at[word + 1]);
}

#endif
