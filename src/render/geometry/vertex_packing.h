// Packing a Vertex, for the host and for the pass that poses meshes.
#ifndef VERTEX_PACKING_H
#define VERTEX_PACKING_H

#include "portable/geometry.h"

// A fraction from -1 to 1 as a two's-complement number from -`most` to `most`, a power of 2 less 1.
FUNCTION uint pack_fraction(float value, int most) {
    return TO_UINT(TO_INT(value * TO_FLOAT(most) + (value < 0.0f ? -0.5f : 0.5f))) &
           TO_UINT(2 * most + 1);
}

// Zero stays zero. Dividing by the largest component first keeps the square from overflowing or
// vanishing, as it would under a skeleton in odd units.
FUNCTION vec3 unit_or_zero(vec3 direction) {
    float largest = MAX(fabsf(direction.x), MAX(fabsf(direction.y), fabsf(direction.z)));
    vec3 scaled = vec3_scale(direction, 1.0f / MAX(largest, 1e-37f));
    float square = vec3_dot(scaled, scaled);
    return square > 0.25f ? vec3_scale(scaled, 1.0f / sqrtf(square)) : VEC3(0.0f, 0.0f, 0.0f);
}

FUNCTION uint pack_tangent(vec3 tangent, bool flipped) {
    vec3 unit = unit_or_zero(tangent);
    return pack_fraction(unit.x, 511) | pack_fraction(unit.y, 511) << 10 |
           pack_fraction(unit.z, 511) << 20 | (flipped ? 0x80000000u : 0u);
}

FUNCTION Vertex with_normal(Vertex vertex, vec3 normal) {
    vec3 unit = unit_or_zero(normal);
    vertex.normal_xy = pack_fraction(unit.x, 32767) | pack_fraction(unit.y, 32767) << 16;
    vertex.normal_z = pack_fraction(unit.z, 32767);
    return vertex;
}

#endif
