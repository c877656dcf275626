// A mesh's vertices in the form that the device reads.
#pragma once

#include "diorama/stream.h"
#include "portable/geometry.h"

// Byte offsets into one buffer, which starts with Vertex[]. What the mesh lacks is at 0.
typedef struct vertex_layout {
    size_t extras;     // VertexExtra[]
    size_t influences; // Influences[influence_sets][vertex_count]
    size_t morphs;     // Each target's arrays in turn: see next_morph_offsets.
    size_t size;
    uint32_t influence_sets;
} vertex_layout;

vertex_layout vertex_layout_of(const dio_mesh_data *mesh);

typedef struct morph_offsets {
    size_t positions, normals, tangents;
} morph_offsets;

// Where the arrays of the target at `*cursor` are. The cursor, which starts at
// vertex_layout.morphs, moves on to the next.
morph_offsets next_morph_offsets(const dio_mesh_data *mesh, uint32_t target, size_t *cursor);

// Writes all that the buffer holds about a range of vertices.
void vertices_pack(const dio_mesh_data *mesh, const vertex_layout *layout, uint32_t first,
                   uint32_t count, void *buffer);

static inline vec3 mesh_position(const dio_mesh_data *mesh, size_t vertex) {
    return vec3_from(mesh->positions + 3 * vertex);
}

// A vertex's joints, with weights that add up to 1 or are all 0.
typedef struct vertex_joints {
    uint16_t joints[8];
    float weights[8];
} vertex_joints;

vertex_joints mesh_joints(const dio_mesh_data *mesh, size_t vertex);
