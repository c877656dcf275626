// Normals for meshes that have none: smooth, except across sharp edges.
#pragma once

#include <stddef.h>

#include "base/vector.h"

// One vertex of a primitive that is being written.
typedef struct corner {
    uint32_t source; // The vertex in assimp's mesh.
    vec3 normal;     // Only where they are made here.
} corner;

// Gives each corner, three to a triangle, its normal.
void normals_make(const vec3 *positions, size_t vertex_count, corner *corners, size_t corner_count);
