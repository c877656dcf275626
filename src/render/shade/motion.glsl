// Where a point of a primitive was in the frame before.
#ifndef MOTION_GLSL
#define MOTION_GLSL

#include "render/shaders/facet.glsl"

READ_ONLY(Histories, ItemHistory at[]);

// In the eye space of `view`. `history` is ItemHistory[].
vec3 earlier_position(address history, Sample hit, vec2 weights, View view) {
    ItemHistory before = Histories(history).at[hit.item - 1];
    uvec3 indices = load_indices(load_item(FRAME.items, hit.item - 1), hit.primitive);
    vec3 a = load_vertex(before.vertices, indices.x).position;
    vec3 b = load_vertex(before.vertices, indices.y).position;
    vec3 c = load_vertex(before.vertices, indices.z).position;
    return mat3(before.axis_x, before.axis_y, before.axis_z) * INTERPOLATE(a, b, c, weights) +
           eye_relative(before.origin_high, before.origin_low, view.eye_high, view.eye_low);
}

// The same for a point of a ready-made surface.
vec3 earlier_ready_position(Sample hit, vec3 position, View view) {
    ReadyOwner owner = READY_OWNER(hit);
    return mat3(owner.back_x, owner.back_y, owner.back_z) * position + owner.back_origin +
           eye_relative(FRAME.camera.view.eye_high, FRAME.camera.view.eye_low, view.eye_high,
                        view.eye_low);
}

#endif
