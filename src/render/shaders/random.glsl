// Random numbers that depend only on a seed. Burley, "Practical Hash-based Owen Scrambling" (2020).
#ifndef RANDOM_GLSL
#define RANDOM_GLSL

uint hash(uint value) {
    value = (value ^ value >> 16) * 0x7FEB352Du;
    value = (value ^ value >> 15) * 0x846CA68Bu;
    return value ^ value >> 16;
}

// From 0 up to, but not including, 1.
float fraction_of(uint bits) {
    return float(int(bits >> 8)) * (1.0 / 16777216.0);
}

// Each bit is flipped by a hash of those below it.
uint scramble_upwards(uint value, uint seed) {
    value += seed;
    value ^= value * 0x6C50B47Cu;
    value ^= value * 0xB82F1E52u;
    value ^= value * 0xC7AFE638u;
    return value ^ value * 0x8D22F6E6u;
}

// Point `index` of a sequence whose every first 2^n points are evenly spread over the unit square.
// Sequences with other seeds are unrelated.
vec2 even_point(uint index, uint seed) {
    seed = hash(seed);
    uint first = bitfieldReverse(scramble_upwards(bitfieldReverse(index), seed));
    // Sobol's second dimension is Pascal's triangle modulo 2.
    uint second = first ^ (first & 0xAAAAAAAAu) >> 1;
    second ^= (second & 0xCCCCCCCCu) >> 2;
    second ^= (second & 0xF0F0F0F0u) >> 4;
    second ^= (second & 0xFF00FF00u) >> 8;
    second ^= second >> 16;
    return vec2(fraction_of(bitfieldReverse(scramble_upwards(first, seed * 0x9E3779B9u))),
                fraction_of(bitfieldReverse(scramble_upwards(second, seed * 0x85EBCA6Bu))));
}

#endif
