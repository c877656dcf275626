// Reading a splat, and its colour in a direction (Kerbl and others, "3D Gaussian Splatting for
// Real-Time Radiance Field Rendering", 2023).
#ifndef SPLAT_GLSL
#define SPLAT_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "portable/haze.h"
#include "render/shaders/words.glsl"

struct Gaussian {
    vec3 position;
    vec3 scale;
    mat3 rotation;
    vec4 color;
};

// From the five pairs of words of a Splat.
Gaussian unpack_splat(uvec2 pairs[5]) {
    vec4 q = vec4(unpackSnorm2x16(pairs[3].x), unpackSnorm2x16(pairs[3].y));
    vec4 twice = q * (2.0 / dot(q, q));
    vec3 x = twice.x * q.xyz;
    vec3 w = twice.w * q.xyz;
    float yy = twice.y * q.y;
    float yz = twice.y * q.z;
    float zz = twice.z * q.z;
    mat3 rotation =
        mat3(vec3(1.0 - yy - zz, x.y + w.z, x.z - w.y), vec3(x.y - w.z, 1.0 - x.x - zz, yz + w.x),
             vec3(x.z + w.y, yz - w.x, 1.0 - x.x - yy));
    vec4 color = vec4(unpackUnorm2x16(pairs[4].x), unpackUnorm2x16(pairs[4].y));
    color.rgb = (2.0 * color.rgb - 1.0) * float(SPLAT_BRIGHTEST);
    return Gaussian(uintBitsToFloat(uvec3(pairs[0], pairs[1].x)),
                    uintBitsToFloat(uvec3(pairs[1].y, pairs[2])), rotation, color);
}

// The real spherical harmonics up to degree 3, with the Condon-Shortley phase. The first is unused.
float[16] harmonic_basis(vec3 d) {
    vec3 s = d * d;
    return float[16](0.0, -0.48860251 * d.y, 0.48860251 * d.z, -0.48860251 * d.x,
                     1.09254843 * d.x * d.y, -1.09254843 * d.y * d.z,
                     0.31539157 * (3.0 * s.z - 1.0), -1.09254843 * d.x * d.z,
                     0.54627422 * (s.x - s.y), -0.59004359 * d.y * (3.0 * s.x - s.y),
                     2.89061144 * d.x * d.y * d.z, -0.45704580 * d.y * (5.0 * s.z - 1.0),
                     0.37317633 * d.z * (5.0 * s.z - 3.0), -0.45704580 * d.x * (5.0 * s.z - 1.0),
                     1.44530572 * d.z * (s.x - s.y), -0.59004359 * d.x * (s.x - 3.0 * s.y));
}

vec3 unpack_harmonic(uint word) {
    return vec3(ivec3(word << 22, word << 12, word << 2) >> 22);
}

// What the harmonics add when the splat is seen along a unit direction. It gathers.
vec3 harmonic_color(address harmonics, uint degree, uint index, vec3 direction) {
    float basis[16] = harmonic_basis(direction);
    uint pair_count = harmonic_words(degree) / 2;
    float scale = 0.0;
    vec3 sum = vec3(0.0);
    [[unroll]] for (uint pair = 0; pair < 8; pair++) {
        if (pair < pair_count) {
            uvec2 words = gather_pair(harmonics + 8 * pair, index * pair_count);
            scale = pair == 0 ? uintBitsToFloat(words.x) : scale;
            sum = pair == 0 ? sum : mad(unpack_harmonic(words.x), basis[2 * pair], sum);
            sum = mad(unpack_harmonic(words.y), basis[2 * pair + 1], sum);
        }
    }
    return sum * scale;
}

#endif
