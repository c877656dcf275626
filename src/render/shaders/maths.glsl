// Small functions that GLSL lacks.
#ifndef MATHS_GLSL
#define MATHS_GLSL

#include "render/shaders/fused.glsl"

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float square(float value) {
    return value * value;
}

float max3(vec3 value) {
    return max(value.x, max(value.y, value.z));
}

float mean3(vec3 value) {
    return (value.x + value.y + value.z) * (1.0 / 3.0);
}

// The zero vector stays zero.
vec3 unit(vec3 value) {
    return value * inversesqrt(max(dot(value, value), 1e-36));
}

// The inverse transpose times the determinant, which turns normals with the winding in a mirror.
mat3 cofactors_of(mat3 axes) {
    return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
}

#endif
