// What every fragment shader of the hardware rasteriser is given.
#ifndef HARDWARE_FRAGMENT_GLSL
#define HARDWARE_FRAGMENT_GLSL

#extension GL_EXT_shader_atomic_int64 : require

#include "render/visibility/hardware/work.glsl"

layout(location = 0) flat in uint primitive_number;
layout(location = 1) in vec2 weights;

uint pixel_index() {
    return uint(gl_FragCoord.y) * WORK.view.width + uint(gl_FragCoord.x);
}

uint64_t fragment_key() {
    return make_key(gl_FragCoord.z, primitive_number);
}

#endif
