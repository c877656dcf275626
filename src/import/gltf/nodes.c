#include "import/gltf/nodes.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/transform.h"
#include "import/gltf/accessors.h"
#include "import/gltf/meshes.h"

// Writers that know no rotation sometimes give four zeros.
static void mend_rotation(float rotation[4]) {
    if (rotation[0] == 0 && rotation[1] == 0 && rotation[2] == 0 && rotation[3] == 0) {
        rotation[3] = 1;
    }
}

static bool read_transform(gltf_document *file, const json_t *object, dio_instance *instance) {
    if (gltf_find(object, "matrix")) {
        float matrix[16];
        double precise[16];
        if (!gltf_floats(file, object, "matrix", matrix, 16) ||
            !gltf_doubles(file, object, "matrix", precise, 16)) {
            return false;
        }
        affine transform = affine_from_matrix(matrix);
        transform.origin = dvec3_from(precise + 12);
        affine_to_parts(&transform, instance->position, instance->rotation, instance->scale);
    }
    bool read = gltf_doubles(file, object, "translation", instance->position, 3) &&
                gltf_floats(file, object, "rotation", instance->rotation, 4) &&
                gltf_floats(file, object, "scale", instance->scale, 3);
    mend_rotation(instance->rotation);
    return read;
}

// The node as an instance that shows nothing.
static bool read_group(gltf_document *file, uint32_t index, dio_instance *instance) {
    const json_t *object = gltf_at(file, GLTF_NODES, index);
    uint32_t parent = file->nodes[index].parent;
    *instance = instance_defaults;
    instance->parent = parent == GLTF_NONE ? file->job->base : node_key(file, parent);
    instance->label = file->job->options.first_label + index;
    instance->hidden = json_is_false(gltf_find(object, "extensions/KHR_node_visibility/visible"));
    return read_transform(file, object, instance);
}

static bool read_morph_weights(gltf_document *file, const json_t *node, const json_t *mesh,
                               dio_instance *instance) {
    const json_t *owner = gltf_find(node, "weights") ? node : mesh;
    size_t given = MIN(json_array_size(gltf_find(owner, "weights")), instance->morph_count);
    float *weights = GLTF_NEW(file, float, instance->morph_count);
    instance->morph_weights = weights;
    return weights && gltf_floats(file, owner, "weights", weights, (uint32_t)given);
}

// EXT_mesh_gpu_instancing's translations, rotations and scales.
typedef struct copy_transforms {
    uint32_t count;
    const float *parts[3];
} copy_transforms;

static bool read_copy_transforms(gltf_document *file, const json_t *attributes, arena *memory,
                                 copy_transforms *copies) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const uint32_t widths[] = {3, 4, 3};
    copies->count = GLTF_NONE;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const json_t *reference = gltf_find(attributes, names[i]);
        uint32_t numbers = 0;
        if (!reference) {
            continue;
        }
        copies->parts[i] = accessor_read_floats(file, reference, widths[i], memory, &numbers);
        if (!copies->parts[i]) {
            return FAIL_AT(file->error, "%s", names[i]);
        }
        copies->count = MIN(copies->count, numbers / widths[i]);
    }
    copies->count = copies->count == GLTF_NONE ? 1 : copies->count;
    return copies->count <= LIMIT_INSTANCES ||
           FAIL(file->error, DIO_PAST_LIMIT, "it has %s instances, and the limit is %s",
                text_of_count(copies->count).text, text_of_count(LIMIT_INSTANCES).text);
}

// The copies are children of the node, and have its label.
static bool add_copies(gltf_document *file, uint32_t index, const json_t *attributes,
                       const dio_instance *shown) {
    arena memory = {0};
    copy_transforms copies = {0};
    bool sound =
        read_copy_transforms(file, attributes, &memory, &copies) &&
        importer_spend(file->job, copies.count, sizeof *shown + shown->morph_count * sizeof(float));
    gltf_node *node = &file->nodes[index];
    node->copy_count = sound ? copies.count : 0;
    node->first_copy = batch_new_ids(file->job->batch, node->copy_count);
    for (size_t i = 0; i < node->copy_count; i++) {
        dio_instance copy = *shown;
        copy.parent = node_key(file, index);
        copy.hidden = false;
        for (size_t k = 0; k < 3; k++) {
            copy.position[k] = copies.parts[0] ? copies.parts[0][3 * i + k] : 0;
            copy.scale[k] = copies.parts[2] ? copies.parts[2][3 * i + k] : 1;
        }
        memcpy(copy.rotation,
               copies.parts[1] ? copies.parts[1] + 4 * i : instance_defaults.rotation,
               sizeof copy.rotation);
        mend_rotation(copy.rotation);
        batch_add(file->job->batch, OP_SET_INSTANCE, node->first_copy + i, &copy);
    }
    arena_free(&memory);
    return sound || FAIL_AT(file->error, "EXT_mesh_gpu_instancing");
}

static bool attach_mesh(gltf_document *file, const json_t *object, uint32_t mesh_index,
                        const gltf_mesh *mesh, dio_instance *instance) {
    instance->mesh = mesh->handle;
    instance->splats = mesh->splats;
    instance->material = mesh->material;
    instance->morph_count = mesh->morph_count;
    uint32_t skin = 0;
    if (!gltf_optional_index(file, object, "skin", GLTF_SKINS, &skin)) {
        return false;
    }
    if (skin != GLTF_NONE && mesh->joints_needed > 0) {
        instance->skin = skin_read(file, skin, mesh->joints_needed);
        if (!instance->skin.id) {
            return FAIL_AT(file->error, "skin %u", skin);
        }
    }
    return mesh->morph_count == 0 ||
           read_morph_weights(file, object, gltf_at(file, GLTF_MESHES, mesh_index), instance);
}

static bool add_node(gltf_document *file, uint32_t index, bool with_mesh) {
    const json_t *object = gltf_at(file, GLTF_NODES, index);
    dio_batch *batch = file->job->batch;
    dio_instance instance;
    uint32_t mesh_index = GLTF_NONE;
    if (!read_group(file, index, &instance) ||
        (with_mesh && !gltf_optional_index(file, object, "mesh", GLTF_MESHES, &mesh_index))) {
        return false;
    }
    const gltf_mesh *mesh = mesh_index == GLTF_NONE ? &(gltf_mesh){0} : mesh_read(file, mesh_index);
    if (!mesh) {
        return false;
    }
    const json_t *copies = gltf_find(object, "extensions/EXT_mesh_gpu_instancing/attributes");
    bool is_empty = !mesh->handle.id && !mesh->splats.id;
    if (is_empty || copies) {
        batch_add(batch, OP_SET_INSTANCE, node_key(file, index), &instance);
    }
    if (is_empty) {
        return true;
    }
    gltf_node *node = &file->nodes[index];
    node->morph_count = mesh->morph_count;
    node->first_copy = node_key(file, index);
    node->copy_count = 1;
    if (!attach_mesh(file, object, mesh_index, mesh, &instance) ||
        (copies && !add_copies(file, index, copies, &instance))) {
        return false;
    }
    if (!copies) {
        batch_add(batch, OP_SET_INSTANCE, node_key(file, index), &instance);
    }
    file->job->model->triangle_count += mesh->triangle_count * node->copy_count;
    return true;
}

static bool describe_nodes(gltf_document *file) {
    importer *job = file->job;
    uint32_t count = gltf_count(file, GLTF_NODES);
    dio_model_node *nodes = IMPORTER_NEW(job, job->description, dio_model_node, count);
    for (uint32_t i = 0; nodes && i < count; i++) {
        const char *name = json_string_value(gltf_find(gltf_at(file, GLTF_NODES, i), "name"));
        nodes[i] = (dio_model_node){importer_keep_name(job, name), node_key(file, i),
                                    job->options.first_label + i};
        if (!nodes[i].name) {
            return false;
        }
    }
    job->model->nodes = nodes;
    job->model->node_count = count;
    return nodes != NULL;
}

bool nodes_read(gltf_document *file) {
    uint32_t count = gltf_count(file, GLTF_NODES);
    const uint32_t *order = tree_read(file);
    if (!order) {
        return false;
    }
    file->first_node_key = batch_new_ids(file->job->batch, count);
    // A skin's joints may come after the node that it deforms, so that gets its mesh in a second
    // round, when they are all there.
    for (uint32_t round = 0; round < (gltf_count(file, GLTF_SKINS) > 0 ? 2U : 1U); round++) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t index = order[i];
            bool is_skinned = gltf_count(file, GLTF_SKINS) > 0 &&
                              gltf_find(gltf_at(file, GLTF_NODES, index), "skin");
            bool with_mesh = file->nodes[index].in_scene && is_skinned == (round == 1);
            if ((round == 0 || with_mesh) && !(add_node(file, index, with_mesh) &&
                                               batch_is_sound(file->job->batch, file->error))) {
                return FAIL_AT(file->error, "node %u", index);
            }
        }
    }
    return describe_nodes(file);
}
