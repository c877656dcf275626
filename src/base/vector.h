// Small vectors, laid out and named as in GLSL.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define PI 3.14159265358979323846

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

static inline uint32_t divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

typedef struct vec2 {
    float x, y;
} vec2;

typedef struct vec4 {
    float x, y, z, w;
} vec4;

// Defines a three-component type and its operations.
#define DEFINE_VECTOR3(vector, scalar, root)                                                       \
    typedef struct vector {                                                                        \
        scalar x, y, z;                                                                            \
    } vector;                                                                                      \
    static inline vector vector##_from(const scalar values[3]) {                                   \
        return (vector){values[0], values[1], values[2]};                                          \
    }                                                                                              \
    static inline vector vector##_add(vector a, vector b) {                                        \
        return (vector){a.x + b.x, a.y + b.y, a.z + b.z};                                          \
    }                                                                                              \
    static inline vector vector##_sub(vector a, vector b) {                                        \
        return (vector){a.x - b.x, a.y - b.y, a.z - b.z};                                          \
    }                                                                                              \
    static inline vector vector##_scale(vector a, scalar factor) {                                 \
        return (vector){a.x * factor, a.y * factor, a.z * factor};                                 \
    }                                                                                              \
    static inline vector vector##_mix(vector a, vector b, scalar share) {                          \
        return vector##_add(a, vector##_scale(vector##_sub(b, a), share));                         \
    }                                                                                              \
    static inline vector vector##_min(vector a, vector b) {                                        \
        return (vector){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};                              \
    }                                                                                              \
    static inline vector vector##_max(vector a, vector b) {                                        \
        return (vector){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};                              \
    }                                                                                              \
    static inline bool vector##_equal(vector a, vector b) {                                        \
        return a.x == b.x && a.y == b.y && a.z == b.z;                                             \
    }                                                                                              \
    static inline scalar vector##_dot(vector a, vector b) {                                        \
        return a.x * b.x + a.y * b.y + a.z * b.z;                                                  \
    }                                                                                              \
    static inline vector vector##_cross(vector a, vector b) {                                      \
        return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};      \
    }                                                                                              \
    static inline scalar vector##_length(vector a) {                                               \
        return root(vector##_dot(a, a));                                                           \
    }                                                                                              \
    /* The zero vector stays zero. */                                                              \
    static inline vector vector##_normalize(vector a) {                                            \
        scalar length = vector##_length(a);                                                        \
        return length > 0 ? vector##_scale(a, 1 / length) : a;                                     \
    }

DEFINE_VECTOR3(vec3, float, sqrtf)
DEFINE_VECTOR3(dvec3, double, sqrt)

static inline vec3 vec3_narrow(dvec3 a) {
    return (vec3){(float)a.x, (float)a.y, (float)a.z};
}

static inline void dvec3_store(dvec3 a, double values[3]) {
    values[0] = a.x;
    values[1] = a.y;
    values[2] = a.z;
}

static inline dvec3 dvec3_widen(vec3 a) {
    return (dvec3){a.x, a.y, a.z};
}
