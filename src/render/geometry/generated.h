// A mesh whose vertices a client's pass writes on the device. The pass also counts what it wrote,
// and every step from there to the draw covers only that much, without the host asking.
#pragma once

#include "render/geometry/mesh_table.h"
#include "render/geometry/posed_mesh.h"

// A zeroed one has no memory yet.
typedef struct generated_mesh {
    uint32_t slot;
    uint64_t identity;    // Of the mesh that it has memory for.
    gpu_address clusters; // The mesh's, when the shapes were made; 0 if they are out of date.
    uint64_t settled_in;  // The sync in which it last got vertices.
    gpu_buffer *written;
    gpu_buffer *earlier_vertices;
    gpu_buffer *report; // The tally of the last run that has finished.
    posed_mesh shown;
} generated_mesh;

void generated_free(generated_mesh *state, gpu *device);

// Gives it memory for that mesh, with nothing in it, unless it has that. False if memory ran out.
bool generated_fit(generated_mesh *state, const render_context *context, const mesh_entry *mesh);

// A pass runs between these two. The first gives its Dio_Vertex[], which a Dio_Tally follows.
gpu_address generated_begin(generated_mesh *state, gpu *device, const device_mesh *mesh);
void generated_settle(generated_mesh *state, gpu *device, const device_mesh *mesh, uint64_t sync);

// Records what makes `shown` fit to draw, if it is not, and says whether it did.
bool generated_shape(generated_mesh *state, gpu *device, const device_mesh *mesh);

// How many triangles the last run that has finished emitted, with or without room.
uint32_t generated_emitted(const generated_mesh *state);
