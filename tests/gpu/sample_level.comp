#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#include "portable/portable.h"

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform sampler samplers[];

BUFFER(Colors, vec4, 4);

layout(push_constant, scalar) uniform Arguments {
    address to;
    uint texture_index;
    uint sampler_index;
};

// Samples the centre of the level that the workgroup's number names.
void main() {
    Colors(to).at[gl_WorkGroupID.x] = textureLod(
        sampler2D(textures[texture_index], samplers[sampler_index]), vec2(0.5), gl_WorkGroupID.x);
}
