// #include <noise>: noise that is the same on every device. All of it runs from 0 to 1.
#ifndef INCLUDED_NOISE
#define INCLUDED_NOISE

// The finaliser of MurmurHash3.
uint noiseHash(uint bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

// A number of its own for each point.
float noiseWhite(vec3 point) {
    uvec3 bits = floatBitsToUint(point + 0.25);
    bits ^= bits >> 16;
    uint mixed = noiseHash(bits.x * 0x9E3779B1u + bits.y * 0x7FEB352Du + bits.z * 0x846CA68Bu);
    return uintBitsToFloat(0x3F800000u | mixed >> 9) - 1.0;
}

// Smooth, with one feature to a unit.
float noiseValue(vec3 point) {
    vec3 cell = floor(point);
    vec3 share = smoothstep(0.0, 1.0, point - cell);
    vec4 rows;
    for (int i = 0; i < 4; i++) {
        vec3 corner = cell + vec3(0, i & 1, i >> 1);
        rows[i] = mix(noiseWhite(corner), noiseWhite(corner + vec3(1, 0, 0)), share.x);
    }
    vec2 slices = mix(rows.xz, rows.yw, share.y);
    return mix(slices.x, slices.y, share.z);
}

// Each octave has twice the detail of the one before, and half its weight.
float noiseFractal(vec3 point, int octaves) {
    vec2 sum = vec2(0.0);
    float weight = 1.0;
    for (int i = 0; i < min(octaves, 24); i++) {
        sum += vec2(noiseValue(point), 1.0) * weight;
        point = point.yzx * 2.0 + 17.3;
        weight *= 0.5;
    }
    return sum.x / max(sum.y, 1.0);
}

// The distance to the nearest of points that are scattered one to a unit cell (Worley 1996).
float noiseCells(vec3 point) {
    float nearest = 1.0;
    for (int i = 0; i < 27; i++) {
        vec3 cell = floor(point) + vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        vec3 seed = vec3(noiseWhite(cell), noiseWhite(cell + 0.125), noiseWhite(cell + 0.375));
        nearest = min(nearest, distance(point, cell + seed));
    }
    return nearest;
}

#endif
