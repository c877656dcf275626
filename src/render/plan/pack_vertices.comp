// Turns the vertices that a client's pass wrote into the renderer's, in place and within their box.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "shader/runtime/memory.glsl"

#include "render/geometry/vertex_packing.h"

BUFFER(Written, Dio_Vertex, 4);
BUFFER(Packed, Vertex, 4);

layout(push_constant, scalar) uniform Arguments {
    address vertices;
    vec3 low;
    vec3 high;
    uint count;
};

vec3 finite(vec3 value) {
    return dio_finite(vec4(value, 0.0), 1e30).xyz;
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint index = group * 64 + gl_LocalInvocationIndex;
    if (index < count) {
        Dio_Vertex written = Written(vertices).at[index];
        Vertex vertex = Vertex(clamp(finite(written.position), low, high), 0, 0, 0,
                               finite(vec3(written.uv, 0.0)).xy);
        Packed(vertices).at[index] = with_normal(vertex, finite(written.normal));
    }
}
