// Writes an assimp scene as glTF. Materials and meshes keep their indices. Lights and cameras are
// left out: these formats give them no dependable units, and most are an editor's leftovers.
#pragma once

#include <assimp/scene.h>
#include <stdbool.h>

#include "glb.h"

typedef struct conversion {
    const struct aiScene *scene;
    glb file;
    json_t *nodes_by_name;
    json_t *images_by_path;
} conversion;

// Whether assimp's name for the reader that it used holds the word.
bool format_is(const struct aiScene *scene, const char *word);

// The root's transform: to metres where the file gives its units, and with the file's up turned to
// +Y if `upright`.
struct aiMatrix4x4 root_transform(const struct aiScene *scene, bool upright);

void convert_materials(conversion *work);
void convert_meshes(conversion *work);
void convert_nodes(conversion *work, bool upright);
void convert_animations(conversion *work);

// The index of the first node of that name, or NULL.
static inline json_t *find_node(const conversion *work, const char *name) {
    return json_object_get(work->nodes_by_name, name);
}
