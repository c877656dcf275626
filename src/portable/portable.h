// What lets a header compile as both C and GLSL. Such a header uses only the types and calls that
// are named here, and no operators on vectors.
//
// Structs follow GLSL's scalar layout, which is C's. Fields are ordered so that there is no
// padding: addresses sit at multiples of 8, and sizes are multiples of 8 where there are any.
#ifndef PORTABLE_H
#define PORTABLE_H

#ifdef GL_core_profile

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

#define STRUCT(name) struct name
#define CONSTANT(name, value) const uint name = value
#define FUNCTION
#define IN(type) type
#define OUT(type) out type
#define DEREF(parameter) (parameter)
#define REF(variable) (variable)
#define PRECISE precise
#define TO_FLOAT(value) float(value)
#define TO_UINT(value) uint(value)
#define TO_INT(value) int(value)
#define address uint64_t

#define VEC2 vec2
#define VEC3 vec3
#define VEC4 vec4
#define vec3_add(a, b) ((a) + (b))
#define vec3_sub(a, b) ((a) - (b))
#define vec3_scale(a, factor) ((a) * (factor))
#define vec3_min min
#define vec3_max max
#define vec3_dot dot
#define vec3_cross cross
#define vec3_length length
#define MIN min
#define MAX max
#define CLAMP clamp
#define fabsf abs
#define floorf floor
#define sqrtf sqrt
#define log2f log2

const float PI = 3.14159265358979;

// BUFFER(Vertices, Vertex, 4) lets `Vertices(some_address).at[i]` read an array in device memory.
#define BUFFER(name, type, alignment)                                                              \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer name {             \
        type at[];                                                                                 \
    }

#else

#include "base/vector.h"

typedef uint32_t uint;
typedef uint64_t address;

#define STRUCT(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#define CONSTANT(name, value)                                                                      \
    enum {                                                                                         \
        name = (value)                                                                             \
    }
#define FUNCTION static inline
#define IN(type) const type *
#define OUT(type) type *
#define DEREF(parameter) (*(parameter))
#define REF(variable) (&(variable))
#define PRECISE
#define TO_FLOAT(value) ((float)(value))
#define TO_UINT(value) ((uint)(value))
#define TO_INT(value) ((int)(value))

#define VEC2(x, y) ((vec2){x, y})
#define VEC3(x, y, z) ((vec3){x, y, z})
#define VEC4(x, y, z, w) ((vec4){x, y, z, w})

static inline int floatBitsToInt(float value) {
    union {
        float value;
        int bits;
    } both = {value};
    return both.bits;
}

#endif
#endif
