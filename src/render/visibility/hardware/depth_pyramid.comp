// Makes one level of the depth pyramid.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/work.h"

layout(local_size_x = 8, local_size_y = 8) in;

// The words from one depth to the next. A depth is the last word of a key.
layout(constant_id = 1) const uint STRIDE = 1;

BUFFER(Depths, float, 4);

layout(push_constant, scalar) uniform Arguments {
    PyramidStep level;
};

void main() {
    uvec2 cell = gl_GlobalInvocationID.xy;
    uvec2 size = uvec2(level.width, level.height);
    if (any(greaterThanEqual(cell * PYRAMID_FAN, size))) {
        return;
    }
    float farthest = 1.0;
    for (uint i = 0; i < PYRAMID_FAN * PYRAMID_FAN; i++) {
        uvec2 below = min(cell * PYRAMID_FAN + uvec2(i % PYRAMID_FAN, i / PYRAMID_FAN), size - 1);
        uint index = below.y * size.x + below.x;
        farthest = min(farthest, Depths(level.from).at[index * STRIDE + STRIDE - 1]);
    }
    Depths(level.to).at[cell.y * pyramid_reduce(size.x) + cell.x] = farthest;
}
