// Reading a tally: see portable/flame.h.
#ifndef TALLY_GLSL
#define TALLY_GLSL

#include "portable/flame.h"

uvec4 unpack_tally(uvec2 words) {
    uvec4 shifted = uvec4(words.x, words.x >> TALLY_BITS | words.y << (32 - TALLY_BITS),
                          words.y >> (2 * TALLY_BITS - 32), words.y >> (3 * TALLY_BITS - 32));
    return shifted & ((1 << TALLY_BITS) - 1);
}

#endif
