// KHR_draco_mesh_compression, through a module that is loaded on first use.
#pragma once

#include "import/gltf/accessors.h"

typedef struct draco_primitive {
    const json_t *extension;
    arena *memory; // Where decoded attributes go.
    struct draco_geometry *geometry;
    uint32_t vertex_count;
    uint32_t index_count;
} draco_primitive;

// Decodes the primitive whose `extension` and `memory` are set.
bool draco_open(gltf_document *file, draco_primitive *draco);
void draco_close(draco_primitive *draco);

// Points an accessor at the decoded values, if the attribute is among the compressed ones.
bool draco_replace_attribute(gltf_document *file, const draco_primitive *draco, const char *name,
                             accessor *values);

// The same for the indices, until draco_close. False for a point cloud, which has none.
bool draco_replace_indices(const draco_primitive *draco, accessor *indices);
