// Unpacking a vertex's directions.
#ifndef VERTEX_GLSL
#define VERTEX_GLSL

#include "portable/geometry.h"

// Of unit length within rounding, or zero.
vec3 vertex_normal(Vertex vertex) {
    ivec3 raised = ivec3(vertex.normal_xy << 16, vertex.normal_xy, vertex.normal_z << 16);
    return vec3(raised >> 16) * (1.0 / 32767.0);
}

// Likewise, with the bitangent's sign in w.
vec4 vertex_tangent(Vertex vertex) {
    ivec3 raised = ivec3(uvec3(vertex.tangent) << uvec3(22, 12, 2));
    return vec4(vec3(raised >> 22) * (1.0 / 511.0), int(vertex.tangent) < 0 ? -1.0 : 1.0);
}

#endif
