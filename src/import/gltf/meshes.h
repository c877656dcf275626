// Meshes. All the primitives of one become the parts of one mesh in the stream.
#pragma once

#include "import/gltf/document.h"

typedef struct gltf_mesh {
    bool is_read;
    dio_mesh handle; // Zero if it draws nothing.
    dio_splats splats;
    dio_material material; // For a mesh that is an earlier one in another material.
    uint32_t morph_count;
    uint32_t joints_needed; // One more than the highest joint that has weight.
    uint64_t triangle_count;
} gltf_mesh;

// Adds the mesh unless that is done. NULL on failure.
const gltf_mesh *mesh_read(gltf_document *file, uint32_t index);
