// Gathers the vertices of a mesh's primitives into the stream's arrays.
#pragma once

#include "import/gltf/primitives.h"

// A stretch of one set of accessors, which one or more primitives draw from.
typedef struct vertex_run {
    const primitive *source;
    uint32_t lowest;
    uint32_t highest;
    uint32_t start; // Where `lowest` goes in the mesh.
} vertex_run;

// Fills in the vertex arrays and morph targets of a mesh whose `vertex_count` is set.
bool vertices_gather(gltf_document *file, const vertex_run *runs, uint32_t run_count, arena *memory,
                     dio_mesh_data *mesh, uint32_t *joints_needed);
