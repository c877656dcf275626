// Words as four levels from 0 to 255, the lowest byte first.
#ifndef LEVELS_GLSL
#define LEVELS_GLSL

#include "portable/rounding.h"
#include "render/shaders/bytes.glsl"
#include "render/shaders/rows.glsl"
#include "render/sharing/passes.h"

uint word_of(vec4 levels) {
    return pack_bytes(round_to_int(clamp(levels, 0.0, 255.0)));
}

#endif
