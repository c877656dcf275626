// Reads each pixel's visibility as the shading pass would, and adds it to a sum.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/post/occlusion.glsl"

layout(local_size_x = 64) in;

layout(push_constant, scalar) uniform Arguments {
    Occlusion occlusion;
    address metres;
    address sums;
};

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uint index = pixel.y * gl_NumWorkGroups.x * 64 + pixel.x;
    Floats(sums).at[index] += openness_at(occlusion, pixel, Floats(metres).at[index]).visibility;
}
