// Each instance is one entry of a list, and fetches its cluster's vertices itself.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "portable/culling.h"
#include "render/visibility/hardware/work.glsl"

BUFFER(PulledVertices, Vertex, 8);

layout(location = 0) flat out uint primitive_number;
layout(location = 1) out vec2 weights;

// Surfaces that coincide must tie, whichever pipelines draw them.
invariant gl_Position;

vec4 corner_position(Item item, ItemToClip to_clip, uint primitive, uint corner) {
    uint index = Numbers(item.primitives).at[3 * primitive + corner];
    return clip_position(to_clip, PulledVertices(item.vertices).at[index].position);
}

void main() {
    uint entry =
        Numbers(WORK.lists[arguments.list]).at[list_slot(arguments.small, gl_InstanceIndex)];
    Candidate cluster = Candidates(WORK.candidates).at[entry / 2];
    uint within = uint(gl_VertexIndex) / 3;
    uint corner = uint(gl_VertexIndex) % 3;
    primitive_number = entry / 2 << KEY_PRIMITIVE_BITS | within;
    weights = vec2(0.0);
    if (within >= cluster.primitive_count) {
        gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
        return;
    }

    Item item = WorkItems(WORK.items).at[cluster.item];
    uint flags = WorkExtents(WORK.extents).at[cluster.item].flags;
    ItemToClip to_clip = item_to_clip(WORK.view, item);
    uint primitive = cluster.first_primitive + within;
    if ((flags & (ITEM_LINES | ITEM_POINTS)) != 0) {
        corner = entry % 2 == 0 ? corner : uvec3(2, 1, 3)[corner];
        weights.x = float(corner / 2);
        Quad outline = quad_around(WORK.view, corner_position(item, to_clip, primitive, 0),
                                   corner_position(item, to_clip, primitive, 1),
                                   WorkExtents(WORK.extents).at[cluster.item].pixel_width);
        gl_Position = quad_position(outline, corner);
        return;
    }
    corner = (flags & ITEM_MIRRORED) != 0 ? 2 - corner : corner;
    weights = vec2(corner == 1, corner == 2);
    gl_Position = corner_position(item, to_clip, primitive, corner);
}
