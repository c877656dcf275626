// The start of every frame. The client's text follows it in one unit, so each name that is left
// declared here starts with dio_, and collides with none of the client's.
#ifndef DIO_MEMORY
#define DIO_MEMORY

#extension GL_EXT_control_flow_attributes : require
#extension GL_KHR_shader_subgroup_shuffle : require

#define PI dio_pi
#define ROUNDER DIO_ROUNDER
#define ROUNDER_BITS DIO_ROUNDER_BITS
#define round_to_int dio_round
#define View Dio_View
#define eye_relative dio_eye_relative
#define Rays Dio_Rays
#define Camera Dio_ViewAndRays
#define Sample Dio_Sample
#define Fragment Dio_Fragment
#define READY_ITEM DIO_READY_ITEM
#define ReadySurface Dio_ReadySurface
#define ReadyOwner Dio_ReadyOwner

#include "portable/ready.h"
#include "portable/rounding.h"
#include "portable/visibility.h"
#include "shader/runtime/interface.h"

BUFFER(Dio_Words, uint, 4);
BUFFER(Dio_Integers, int, 4);
BUFFER(Dio_WordPairs, uint64_t, 8);
BUFFER(Dio_Floats, float, 4);

#define DIO_READ_ONLY(name, alignment, member)                                                     \
    layout(buffer_reference, scalar,                                                               \
           buffer_reference_align = alignment) restrict readonly buffer name {                     \
        member;                                                                                    \
    }

layout(local_size_x = 64) in;

// NaN becomes 0.
vec4 dio_finite(vec4 value, float largest) {
    uvec4 magnitude = floatBitsToUint(value) & 0x7FFFFFFFu;
    return mix(clamp(value, -largest, largest), vec4(0.0),
               greaterThan(magnitude, uvec4(0x7F800000u)));
}

// The distances along a ray at which it enters and leaves a box.
vec2 dio_meet_box(vec3 origin, vec3 direction, vec3 low, vec3 high) {
    vec3 inverse = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    vec3 first = min((low - origin) * inverse, (high - origin) * inverse);
    vec3 last = max((low - origin) * inverse, (high - origin) * inverse);
    return vec2(max(first.x, max(first.y, first.z)), min(last.x, min(last.y, last.z)));
}

// Each four invocations are a square, and each eight cover 4x2.
uvec2 dio_place_in_group() {
    uint lane = gl_LocalInvocationIndex;
    return uvec2(lane & 1 | lane >> 1 & 2 | lane >> 2 & 4,
                 lane >> 1 & 1 | lane >> 2 & 2 | lane >> 3 & 4);
}

#endif
