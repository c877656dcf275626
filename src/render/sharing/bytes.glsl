// Words as four levels from 0 to 255, the lowest byte first.
#ifndef BYTES_GLSL
#define BYTES_GLSL

#include "portable/rounding.h"
#include "render/shaders/rows.glsl"
#include "render/shaders/words.glsl"
#include "render/sharing/passes.h"

vec4 levels_of(uint word) {
    return vec4(ivec4(uvec4(word) >> uvec4(0, 8, 16, 24) & 255));
}

uint word_of(vec4 levels) {
    uvec4 bytes = uvec4(round_to_int(clamp(levels, 0.0, 255.0)));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

#endif
