// Gives device meshes their vertices, clusters and levels of detail.
#pragma once

#include "render/geometry/device_mesh.h"

// Builds and uploads them all, in parallel. A mesh that was built before keeps its vertices and the
// indices of its level 0, and gets a new buffer of clusters. False if memory ran out.
bool device_meshes_build(const render_context *context, device_mesh *const *meshes, size_t count);

// The same in two steps. For meshes that were built before, the first uses no device and changes no
// mesh, so it can run beside frames.
typedef struct mesh_builder mesh_builder;
mesh_builder *mesh_builder_new(device_mesh *const *meshes, size_t count);
bool mesh_builder_cluster(mesh_builder *work, const render_context *context);
bool mesh_builder_upload(mesh_builder *work, const render_context *context);
void mesh_builder_stop(mesh_builder *work); // From any thread. The step in hand soon fails.
void mesh_builder_free(mesh_builder *work);
