// Copies words from one address to another.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/words.glsl"

layout(local_size_x = 64) in;

layout(push_constant, scalar) uniform Arguments {
    address from;
    address to;
    uint64_t count;
};

void main() {
    if (gl_GlobalInvocationID.x < count) {
        Words(to).at[gl_GlobalInvocationID.x] = Words(from).at[gl_GlobalInvocationID.x];
    }
}
