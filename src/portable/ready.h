// Surfaces that are no primitive of a mesh. The pass that finds one puts it in the visibility
// picture ready-made, and from there on it is shaded and measured like any other.
//
// Its Sample has READY_ITEM plus the index of its owner, and then the index of its pixel or ray.
#ifndef PORTABLE_READY_H
#define PORTABLE_READY_H

#include "portable/portable.h"

CONSTANT(READY_ITEM, 1 << 29);

// One for each pixel or ray, and valid only where the sample says so. It takes the place of these
// factors of the owner's material.
STRUCT(ReadySurface) {
    float depth; // In metres: from the camera, or along the ray.
    vec3 normal; // Of unit length, in the world's axes.
    vec3 base_color;
    float metallic;
    vec3 emissive;
    float roughness;
    float steps;     // How many it took to find, for the debug view.
    float clearance; // How far along the normal a ray must start to be outside.
};

// A point p of it, in eye space, was at mat3(back_x, back_y, back_z) * p + back_origin in the frame
// before, in that same space.
STRUCT(ReadyOwner) {
    vec3 back_x;
    vec3 back_y;
    vec3 back_z;
    vec3 back_origin;
    uint label;
    uint material; // An index into the materials.
};

#endif
