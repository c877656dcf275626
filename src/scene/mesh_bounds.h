// The boxes from which the bounds of any pose of a mesh follow, without touching its vertices.
#pragma once

#include "base/array.h"
#include "base/transform.h"
#include "diorama/stream.h"

enum {
    OUTLINE_POINTS = 2048
};

typedef struct mesh_bounds {
    box whole;
    box unskinned;       // Around the vertices that have no weight.
    ARRAY(box) joints;   // Around the vertices that each joint moves.
    ARRAY(box) morphs;   // Around each target's offsets, and zero.
    ARRAY(vec3) outline; // Empty until mesh_bounds_trace_outline.
} mesh_bounds;

// NULL if memory ran out.
mesh_bounds *mesh_bounds_new(const dio_mesh_data *mesh);
void mesh_bounds_free(mesh_bounds *bounds);

// Finds at most OUTLINE_POINTS points whose convex hull holds the mesh closely, unless that has
// been done. False if memory ran out.
bool mesh_bounds_trace_outline(mesh_bounds *bounds, const dio_mesh_data *mesh);
