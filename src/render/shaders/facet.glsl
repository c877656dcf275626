// A primitive in eye space: all of it that does not depend on the pixel.
#ifndef FACET_GLSL
#define FACET_GLSL

#include "render/shaders/primitive.glsl"
#include "render/shaders/ready.glsl"

struct Primitive {
    Item item;
    uvec3 indices;
    Vertex a;
    Vertex b;
    Vertex c;
    mat3x2 second_uvs;
    bool has_colors; // That are not all white.
};

Primitive load_primitive(Sample hit) {
    Item item = load_item(FRAME.items, hit.item - 1);
    uvec3 indices = load_indices(item, hit.primitive);
    Primitive primitive = Primitive(item, indices, load_vertex(item.vertices, indices.x),
                                    load_vertex(item.vertices, indices.y),
                                    load_vertex(item.vertices, indices.z), mat3x2(0.0), false);
    if (MAY_USE(USES_VERTEX_EXTRAS) && item.extras != 0) {
        primitive.second_uvs =
            mat3x2(load_second_uv(item.extras, indices.x), load_second_uv(item.extras, indices.y),
                   load_second_uv(item.extras, indices.z));
        uvec2 common_bits = load_pair(item.extras, 2 * indices.x + 1) &
                            load_pair(item.extras, 2 * indices.y + 1) &
                            load_pair(item.extras, 2 * indices.z + 1);
        primitive.has_colors = (common_bits.x & common_bits.y) != ~0u;
    }
    return primitive;
}

// Neighbouring pixels show few primitives, and scalar loads for each cost less than gathers for
// all.
Primitive gather_primitive(Sample hit) {
    if (SCALAR_LANES == 0) {
        return load_primitive(hit);
    }
    Primitive primitive;
    Sample first;
    do {
        first = Sample(subgroupBroadcastFirst(hit.item), subgroupBroadcastFirst(hit.primitive));
        primitive = load_primitive(first);
    } while (first != hit);
    return primitive;
}

// Each matrix holds the value at the first vertex, then the steps to the other two.
struct Facet {
    mat3 positions;
    mat3 normals; // Of any length, and on the side of `area`. Zero if there are none.
    mat3 tangents;
    mat3x2 uvs;
    mat3x2 second_uvs;
    bool has_colors;
    vec3 area;    // The cross product of the edges.
    float mirror; // -1 if the item is mirrored, and otherwise 1.
    float handedness;
    float scale;
    uint material;
    uint dress;
    address extras;
    uvec3 indices;
    Sample hit; // If it is ready-made, nothing else is set.
};

#define FIRST_AND_STEPS(type, a, b, c) type(a, (b) - (a), (c) - (a))
#define VALUE_AT(steps, weights) mad(steps[1], (weights).x, mad(steps[2], (weights).y, steps[0]))

Facet facet_of(Sample hit) {
    Facet facet;
    facet.hit = hit;
    if (is_ready(hit)) {
        return facet;
    }
    Primitive primitive = gather_primitive(hit);
    Item item = primitive.item;
    Vertex a = primitive.a;
    Vertex b = primitive.b;
    Vertex c = primitive.c;
    mat3 axes = mat3(item.axis_x, item.axis_y, item.axis_z);
    mat3 cofactors = cofactors_of(axes);

    facet.positions = axes * FIRST_AND_STEPS(mat3, a.position, b.position, c.position);
    facet.positions[0] += eye_relative(item.origin_high, item.origin_low,
                                       FRAME.camera.view.eye_high, FRAME.camera.view.eye_low);
    facet.normals =
        cofactors * FIRST_AND_STEPS(mat3, vertex_normal(a), vertex_normal(b), vertex_normal(c));
    facet.tangents = axes * FIRST_AND_STEPS(mat3, vertex_tangent(a).xyz, vertex_tangent(b).xyz,
                                            vertex_tangent(c).xyz);
    facet.uvs = FIRST_AND_STEPS(mat3x2, a.uv, b.uv, c.uv);
    facet.second_uvs = FIRST_AND_STEPS(mat3x2, primitive.second_uvs[0], primitive.second_uvs[1],
                                       primitive.second_uvs[2]);
    facet.has_colors = primitive.has_colors;
    facet.area = cross(facet.positions[1], facet.positions[2]);
    facet.mirror = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    facet.handedness = vertex_tangent(a).w * facet.mirror;
    facet.scale = mean3(vec3(length(axes[0]), length(axes[1]), length(axes[2])));
    facet.material = item.material;
    facet.dress = item.manner >> DEPTH_RULE_BITS;
    facet.extras = item.extras;
    facet.indices = primitive.indices;
    return facet;
}

// Of its edges.
float facet_size(Facet facet) {
    return is_ready(facet.hit) ? 0.0 : max3(abs(facet.positions[1]) + abs(facet.positions[2]));
}

#endif
