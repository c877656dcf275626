// Which pixel of the later frame lies nearest at each place, halfway back along its motion.
//
// A claim is a word that is greater for a nearer surface, and is 0 where there is none. Its upper
// 12 bits rank the depth, and two fields of 10 bits lead to the pixel.
#ifndef CLAIMS_GLSL
#define CLAIMS_GLSL

#include "render/temporal/flow.glsl"

READ_ONLY(PassRef, GeneratePass pass);

#define PASS PassRef(own_arguments).pass

const int LONGEST_CLAIM = 511;

// Depths from a millimetre to four thousand kilometres, in steps of under a hundredth.
uint make_claim(float depth, ivec2 to_pixel) {
    int rank = (floatBitsToInt(depth) - floatBitsToInt(1e-3)) >> 16;
    uvec2 fields = uvec2(to_pixel + LONGEST_CLAIM);
    return uint(4095 - clamp(rank, 0, 4094)) << 20 | fields.y << 10 | fields.x;
}

uint nearness_of(uint claim) {
    return claim >> 20;
}

ivec2 way_to_pixel(uint claim) {
    return (ivec2(claim, claim >> 10) & 1023) - LONGEST_CLAIM;
}

#endif
