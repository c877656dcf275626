// Reading and unpacking vertices.
#ifndef VERTEX_GLSL
#define VERTEX_GLSL

#include "portable/geometry.h"

BUFFER(VertexWords, uint64_t, 8);

// A CPU device pays for each load, whatever its width.
Vertex vertex_load(address vertices, uint index) {
    VertexWords words = VertexWords(vertices + uint64_t(index) * 32);
    uvec2 a = unpackUint2x32(words.at[0]);
    uvec2 b = unpackUint2x32(words.at[1]);
    uvec2 c = unpackUint2x32(words.at[2]);
    uvec2 d = unpackUint2x32(words.at[3]);
    return Vertex(uintBitsToFloat(uvec3(a, b.x)), b.y, c.x, c.y, uintBitsToFloat(d));
}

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

vec4 vertex_color(VertexExtra extra) {
    return vec4(unpackUnorm2x16(extra.color_rg), unpackUnorm2x16(extra.color_ba));
}

#endif
