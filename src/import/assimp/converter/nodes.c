// The node tree and skins.
#include "convert.h"
#include "reply.h"

static json_t *matrix_numbers(const struct aiMatrix4x4 *matrix) {
    float columns[16];
    glb_matrix_columns(matrix, columns);
    return glb_numbers(columns, 16);
}

static uint32_t add_node(conversion *work, const struct aiNode *source,
                         const struct aiMatrix4x4 *transform) {
    json_t *node =
        json_pack("{soso}", "name", glb_name(&source->mName), "matrix", matrix_numbers(transform));
    uint32_t index = glb_add(&work->file, "nodes", node);
    if (!find_node(work, source->mName.data)) {
        json_object_set_new_nocheck(work->nodes_by_name, source->mName.data, json_integer(index));
    }
    // A glTF node shows one mesh with one skin, so several each get a child.
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        json_t *holder = source->mNumMeshes == 1 ? node : json_object();
        json_object_set_new(holder, "mesh", json_integer(source->mMeshes[i]));
        if (holder != node) {
            glb_append(node, "children", json_integer(glb_add(&work->file, "nodes", holder)));
        }
    }
    for (unsigned i = 0; i < source->mNumChildren; i++) {
        const struct aiNode *child = source->mChildren[i];
        glb_append(node, "children", json_integer(add_node(work, child, &child->mTransformation)));
    }
    return index;
}

// A bone that names no node stays with the root.
static json_t *add_skin(conversion *work, const struct aiMesh *mesh) {
    json_t *skin = json_object();
    float *inverse_binds = MUST_NEW(float, 16 * (size_t)mesh->mNumBones);
    for (size_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        glb_append(skin, "joints",
                   json_integer(json_integer_value(find_node(work, bone->mName.data))));
        glb_matrix_columns(&bone->mOffsetMatrix, inverse_binds + 16 * i);
    }
    json_object_set_new(skin, "inverseBindMatrices",
                        glb_floats(&work->file, inverse_binds, mesh->mNumBones, 16));
    free(inverse_binds);
    return json_integer(glb_add(&work->file, "skins", skin));
}

void convert_nodes(conversion *work, bool upright) {
    const struct aiScene *scene = work->scene;
    struct aiMatrix4x4 transform = root_transform(scene, upright);
    add_node(work, scene->mRootNode, &transform);
    json_t *node = NULL;
    for (uint32_t i = 0; (node = glb_item(&work->file, "nodes", i)); i++) {
        const json_t *mesh = json_object_get(node, "mesh");
        size_t index = (size_t)json_integer_value(mesh);
        if (mesh && index < scene->mNumMeshes && scene->mMeshes[index]->mNumBones > 0) {
            json_object_set_new(node, "skin", add_skin(work, scene->mMeshes[index]));
        }
    }
}
