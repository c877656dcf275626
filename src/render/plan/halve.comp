// Makes a mip level from the one before it.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "shader/runtime/pictures.glsl"

layout(constant_id = 0) const uint FORM = 0;
layout(constant_id = 1) const bool HAS_DEPTH = false;

layout(push_constant, scalar) uniform Arguments {
    Dio_Picture from;
    Dio_Picture to;
};

// A texel's centre is the corner that those it stands for share, so the filter takes their mean.
void main() {
    uint index =
        (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64 + gl_LocalInvocationIndex;
    uint row = index / to.width;
    uint slice = row / to.height;
    ivec3 texel = ivec3(index - row * to.width, row - slice * to.height, slice);
    vec3 place = (vec3(texel) + 0.5) / vec3(dio_size(to));
    dio_store(to, FORM, texel, dio_filter(from, FORM, place, HAS_DEPTH));
}
