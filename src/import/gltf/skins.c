#include "base/limits.h"
#include "import/gltf/accessors.h"
#include "import/gltf/nodes.h"

// Matrices past the last joint's may hold anything.
static bool read_inverse_binds(gltf_document *file, const json_t *reference, arena *memory,
                               dio_skin_data *skin) {
    accessor source;
    if (!accessor_open(file, reference, &source) || !accessor_expect(file, &source, 16, 16)) {
        return false;
    }
    if (source.count < skin->joint_count) {
        return FAIL_FILE(file, "it has %u joints, and only %u inverse bind matrices",
                         skin->joint_count, source.count);
    }
    float *matrices = IMPORTER_NEW(file->job, memory, float, UINT64_C(16) * skin->joint_count);
    skin->inverse_binds = matrices;
    return matrices && (accessor_copy_floats(&source, 0, skin->joint_count, matrices, 16) ||
                        FAIL_FILE(file, "accessor %u holds a NaN or an infinity", source.index));
}

static bool read_skin(gltf_document *file, const json_t *object, arena *memory,
                      dio_skin_data *skin) {
    dio_key *keys = IMPORTER_NEW(file->job, memory, dio_key, skin->joint_count);
    for (uint32_t i = 0; keys && i < skin->joint_count; i++) {
        uint32_t node = 0;
        if (!gltf_index(file, json_array_get(gltf_find(object, "joints"), i), GLTF_NODES, &node)) {
            return FAIL_AT(file->error, "joint %u", i);
        }
        keys[i] = node_key(file, node);
    }
    skin->joints = keys;
    const json_t *reference = gltf_find(object, "inverseBindMatrices");
    return keys && (!reference || read_inverse_binds(file, reference, memory, skin));
}

static bool check_joint_count(gltf_document *file, size_t count, uint32_t needed) {
    if (count > LIMIT_JOINTS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "it has %zu joints, and the limit is %d", count,
                    LIMIT_JOINTS);
    }
    return count >= needed ||
           FAIL_FILE(file, "it has %zu joints, and the mesh uses joint %u", count, needed - 1);
}

dio_skin skin_read(gltf_document *file, uint32_t index, uint32_t joints_needed) {
    const json_t *object = gltf_at(file, GLTF_SKINS, index);
    size_t count = json_array_size(gltf_find(object, "joints"));
    if (!check_joint_count(file, count, joints_needed)) {
        return (dio_skin){0};
    }
    arena memory = {0};
    dio_skin_data skin = {.joint_count = (uint32_t)count};
    if (!file->skins[index].id && read_skin(file, object, &memory, &skin)) {
        file->skins[index].id = importer_add_resource(file->job, OP_SET_SKIN, &skin);
    }
    arena_free(&memory);
    return file->skins[index];
}
