#version 460
#extension GL_GOOGLE_include_directive : require
#include "portable/portable.h"

layout(local_size_x = 64) in;
layout(constant_id = 1) const uint FACTOR = 0;

BUFFER(Words, uint, 4);

layout(push_constant, scalar) uniform Arguments {
    address from;
    address to;
    uint count;
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index < count) {
        Words(to).at[index] = Words(from).at[index] * FACTOR;
    }
}
