// Reading an item and the vertices of one of its primitives.
#ifndef PRIMITIVE_GLSL
#define PRIMITIVE_GLSL

#include "render/shaders/vertex.glsl"
#include "render/shaders/words.glsl"

Item load_item(address items, uint index) {
    address base = items + uint64_t(index * ITEM_BYTES);
    vec4 a = load_vec4(base, 0);
    vec4 b = load_vec4(base, 1);
    vec4 c = load_vec4(base, 2);
    vec2 d = load_float_pair(base, 6);
    uvec2 e = load_pair(base, 7);
    uvec2 f = load_pair(base, 11);
    return Item(a.xyz, vec3(a.w, b.xy), vec3(b.zw, c.x), c.yzw, vec3(d, uintBitsToFloat(e.x)), e.y,
                WordPairs(base).at[8], WordPairs(base).at[9], WordPairs(base).at[10], f.x,
                uintBitsToFloat(f.y));
}

uvec3 load_indices(Item item, uint primitive) {
    return uvec3(load_neighbours(item.primitives, 3 * primitive),
                 Words(item.primitives).at[3 * primitive + 2]);
}

Vertex load_vertex(address vertices, uint index) {
    address base = vertices + uint64_t(index) * VERTEX_BYTES;
    uvec2 z_and_tangent = load_pair(base, 1);
    uvec2 normal = load_pair(base, 2);
    return Vertex(vec3(load_float_pair(base, 0), uintBitsToFloat(z_and_tangent.x)), z_and_tangent.y,
                  normal.x, normal.y, load_float_pair(base, 3));
}

void store_vertex(address vertices, uint index, Vertex vertex) {
    WordPairs pairs = WordPairs(vertices + uint64_t(index) * VERTEX_BYTES);
    uvec3 position = floatBitsToUint(vertex.position);
    pairs.at[0] = packUint2x32(position.xy);
    pairs.at[1] = packUint2x32(uvec2(position.z, vertex.tangent));
    pairs.at[2] = packUint2x32(uvec2(vertex.normal_xy, vertex.normal_z));
    pairs.at[3] = packUint2x32(floatBitsToUint(vertex.uv));
}

vec2 load_second_uv(address extras, uint index) {
    return load_float_pair(extras, 2 * index);
}

vec4 load_vertex_color(address extras, uint index) {
    uvec2 words = load_pair(extras, 2 * index + 1);
    return vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
}

#define INTERPOLATE(a, b, c, weights) mad((b) - (a), (weights).x, mad((c) - (a), (weights).y, a))

#endif
