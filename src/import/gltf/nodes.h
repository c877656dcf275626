// The node tree, and what hangs from it. Every node becomes an instance, since a skin may use
// any of them, but only those of the default scene show meshes, lights and cameras.
#pragma once

#include "import/gltf/document.h"

typedef struct gltf_node {
    uint32_t parent;
    uint32_t depth;
    bool in_scene;
    uint32_t morph_count;
    dio_key first_copy; // The instances that show its mesh: itself, or those of its instancing.
    uint32_t copy_count;
    dio_key light;
    uint32_t next_light_user;
    uint32_t next_camera_user;
} gltf_node;

static inline dio_key node_key(const gltf_document *file, uint32_t index) {
    return file->first_node_key + index;
}

// Fills in each node's place in the tree. Gives their indices with parents before their children,
// or NULL on failure.
const uint32_t *tree_read(gltf_document *file);

bool nodes_read(gltf_document *file);

// These come after nodes_read.
bool lights_read(gltf_document *file);
bool cameras_read(gltf_document *file);
bool animations_read(gltf_document *file);

// Adds the skin, whose joints must be in the batch, unless that is done. Zero on failure.
dio_skin skin_read(gltf_document *file, uint32_t index, uint32_t joints_needed);

extern const gltf_property light_properties[];
extern const gltf_property camera_properties[];
