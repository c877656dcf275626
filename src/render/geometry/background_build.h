// Makes the levels of detail of meshes on threads of its own, while frames go on without them.
#pragma once

#include "render/geometry/mesh_builder.h"

typedef struct background_build background_build;

// The meshes have been built before, and must be neither built nor freed until this has ended.
// NULL if memory ran out.
background_build *background_build_start(const render_context *context, device_mesh *const *meshes,
                                         size_t count);

bool background_build_is_ready(const background_build *build);

// Waits for it, gives the meshes their new clusters, and frees it. False if memory ran out.
bool background_build_finish(background_build *build, const render_context *context);

// Frees it, and leaves the meshes as they were. It may be NULL.
void background_build_cancel(background_build *build);
