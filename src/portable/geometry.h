// Geometry as both rasterisers and the shaders see it.
//
// A mesh's vertices are shared by its parts. Each part is a Shape, whose primitives are grouped in
// Clusters, at one or more Levels of detail. An Item is one Shape of one instance.
#ifndef PORTABLE_GEOMETRY_H
#define PORTABLE_GEOMETRY_H

#include "portable/portable.h"

CONSTANT(CLUSTER_VERTICES, 64);
CONSTANT(CLUSTER_PRIMITIVES, 96);
CONSTANT(SHAPE_LEVELS, 12);

// Read by shaders as four 64-bit words.
STRUCT(Vertex) {
    vec3 position;
    uint tangent;   // Three 10-bit signed fractions, x lowest; the top bit flips the bitangent.
    uint normal_xy; // Two 16-bit signed fractions. A zero normal or tangent means there is none.
    uint normal_z;  // One more, in the low half.
    vec2 uv;
};

CONSTANT(VERTEX_BYTES, 32);

// What few meshes have. Poses do not change it.
STRUCT(VertexExtra) {
    vec2 second_uv;
    uint color_rg; // Two 16-bit unsigned fractions, linear.
    uint color_ba;
};

STRUCT(Cluster) {
    uint first_primitive; // In the mesh's primitives, each of which is three vertex indices.
    uint first_vertex;    // In the host's lists of each cluster's vertices.
    uint primitive_count;
    uint vertex_count;
};

// In the item's space. If `cone_cutoff` is below 1, every triangle faces away from an eye for which
// dot(centre - eye, cone_axis) >= cone_cutoff * length(centre - eye) + radius.
STRUCT(ClusterBounds) {
    vec3 centre;
    float radius;
    vec3 cone_axis;
    float cone_cutoff;
};

STRUCT(Level) {
    uint first_cluster; // In the mesh's clusters.
    uint cluster_count;
    float error; // How far it strays from the part, in the mesh's units. It grows with the level.
};

// Level 0 is the part as it was given, primitive for primitive, and is what stills and measurements
// use. Further levels exist once real-time frames have asked for them: level 1 is the same surface
// in tighter clusters, and the rest are ever coarser.
STRUCT(Shape) {
    address clusters; // Cluster[], the mesh's.
    uint level_count;
    uint first_primitive; // Of level 0.
    Level levels[SHAPE_LEVELS];
};

CONSTANT(ITEM_VISIBLE, 1); // Without it, nothing else in the item is valid.
CONSTANT(ITEM_CASTS_SHADOW, 2);
CONSTANT(ITEM_TWO_SIDED, 4);
CONSTANT(ITEM_MIRRORED, 8);      // Its axes are left-handed, so its front faces are clockwise.
CONSTANT(ITEM_MASKED, 16);       // The alpha test decides where it is.
CONSTANT(ITEM_SEE_THROUGH, 32);  // It goes in the fragment lists; its shadow is alpha-tested.
CONSTANT(ITEM_CLOSED, 64);       // It has no open edge, so its front faces alone cast its shadow.
CONSTANT(ITEM_LINES, 128);       // A primitive is a, b, b, drawn `pixel_width` wide.
CONSTANT(ITEM_POINTS, 256);      // A primitive is a, a, a, drawn as a square `pixel_width` wide.
CONSTANT(ITEM_DRESSED, 1 << 12); // It has a Dress,
CONSTANT(ITEM_TINTED, 1 << 13);  // which glows or has a tint.

// The low bits of an item's manner change the depth that it is drawn at.
CONSTANT(DEPTH_IN_FRONT, 1);
CONSTANT(DEPTH_UNTESTED, 2);
CONSTANT(DEPTH_OF_LEVEL, 3); // Just before the level plane that lies `level` above its origin.
CONSTANT(DEPTH_RULE_BITS, 2);

// What shading needs of an item. Read as twelve 64-bit words.
STRUCT(Item) {
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin_high; // The origin is the sum of these two, which is nearly as exact as a double.
    vec3 origin_low;
    uint material;      // An index into the materials.
    address vertices;   // Vertex[]: the mesh's, or the instance's posed ones.
    address primitives; // uint[3][]: the mesh's.
    address extras;     // VertexExtra[], or 0.
    uint manner;        // Above the depth rule is the index of its Dress, or 0.
    float level;
};

CONSTANT(ITEM_BYTES, 96);

// What culling and rasterising need of an item besides, at the same index.
STRUCT(ItemExtent) {
    address shape;
    address cluster_bounds; // ClusterBounds[]: the mesh's, or the instance's posed ones.
    vec3 centre;            // Of a box around the posed shape, in the item's space.
    uint flags;
    vec3 half_size;
    float pixel_width;
};

// What measurements need of an item besides, at the same index.
STRUCT(ItemHistory) {
    vec3 axis_x; // The transform in the frame before.
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin_high;
    vec3 origin_low;
    uint label;
    address vertices; // As they were posed in the frame before.
};

#endif
