// The skeleton, and the places on it where a game attaches things.
#include <stdio.h>

#include "base/error.h"
#include "import/game/look.h"
#include "import/studio/document.h"

enum {
    BONE_BYTES = 112,
    ATTACHMENT_BYTES = 88,
    NAME_BYTES = 32,
    MOST_BONES = 256, // A vertex names its bone with one byte.
};

// The turns are about x, then y, then z.
void studio_pose(const float values[BONE_VALUES], float position[3], float rotation[4]) {
    game_to_metres(values, position);
    vec3 sine = {sinf(values[3] / 2), sinf(values[4] / 2), sinf(values[5] / 2)};
    vec3 cosine = {cosf(values[3] / 2), cosf(values[4] / 2), cosf(values[5] / 2)};
    rotation[0] = sine.x * cosine.y * cosine.z - cosine.x * sine.y * sine.z;
    rotation[1] = cosine.x * cosine.y * sine.z - sine.x * sine.y * cosine.z;
    rotation[2] = -(cosine.x * sine.y * cosine.z + sine.x * cosine.y * sine.z);
    rotation[3] = cosine.x * cosine.y * cosine.z + sine.x * sine.y * sine.z;
}

static bool add_bone(studio_document *document, reader record, uint32_t index) {
    studio_bone *bone = &document->bones[index];
    char name[NAME_BYTES + 1];
    read_name(&record, NAME_BYTES, name);
    int32_t parent = read_i32(&record);
    read_bytes(&record, 7 * sizeof(uint32_t)); // Flags and controllers.
    if (parent < -1 || parent >= (int32_t)index) {
        return FAIL(document->job->error, DIO_BAD_FILE,
                    "its parent is bone %d, and must be an earlier one", parent);
    }
    if (!studio_read_vector(document, &record, bone->values) ||
        !studio_read_vector(document, &record, bone->values + 3) ||
        !studio_read_vector(document, &record, bone->scales) ||
        !studio_read_vector(document, &record, bone->scales + 3)) {
        return false;
    }
    dio_instance instance = instance_defaults;
    float position[3];
    studio_pose(bone->values, position, instance.rotation);
    dvec3_store(dvec3_widen(vec3_from(position)), instance.position);
    instance.parent = parent < 0 ? document->job->base : document->first_bone + (dio_key)parent;
    bone->rest = affine_from_parts(instance.position, instance.rotation, instance.scale);
    if (parent >= 0) {
        bone->rest = affine_multiply(&document->bones[parent].rest, &bone->rest);
    }
    return importer_add_node(document->job, name, document->first_bone + index, instance);
}

static bool add_skin(studio_document *document) {
    dio_key joints[MOST_BONES];
    vec4 inverse_binds[MOST_BONES][4];
    for (uint32_t i = 0; i < document->bone_count; i++) {
        affine inverse = affine_inverse(&document->bones[i].rest);
        vec3 columns[4] = {inverse.x, inverse.y, inverse.z, vec3_narrow(inverse.origin)};
        for (int column = 0; column < 4; column++) {
            vec3 at = columns[column];
            inverse_binds[i][column] = (vec4){at.x, at.y, at.z, column == 3 ? 1 : 0};
        }
        joints[i] = document->first_bone + i;
    }
    dio_skin_data skin = {.joint_count = document->bone_count,
                          .joints = joints,
                          .inverse_binds = &inverse_binds[0][0].x};
    document->skin.id = importer_add_resource(document->job, OP_SET_SKIN, &skin);
    return document->skin.id != 0;
}

bool studio_add_bones(studio_document *document) {
    importer *job = document->job;
    studio_table table;
    if (!studio_open_header_table(document, document->file, "bones", HEADER_BONES, BONE_BYTES,
                                  &table)) {
        return false;
    }
    if (table.count == 0) {
        return FAIL(job->error, DIO_BAD_FILE,
                    "it has no bones; if it holds a model's textures, open the file without the T");
    }
    if (table.count > MOST_BONES) {
        return FAIL(job->error, DIO_BAD_FILE, "it has %u bones, and the format allows %d",
                    table.count, MOST_BONES);
    }
    document->bone_count = table.count;
    document->first_bone = batch_new_ids(job->batch, table.count);
    document->bones = IMPORTER_NEW(job, &document->memory, studio_bone, table.count);
    for (uint32_t i = 0; document->bones && i < table.count; i++) {
        if (!add_bone(document, read_part(&table.records, BONE_BYTES), i)) {
            return FAIL_AT(job->error, "bone %u", i);
        }
    }
    return document->bones && add_skin(document);
}

static bool add_attachment(studio_document *document, reader record, uint32_t index) {
    read_bytes(&record, NAME_BYTES + sizeof(uint32_t)); // The compiler leaves the name empty.
    uint32_t bone = read_u32(&record);
    if (bone >= document->bone_count) {
        return FAIL(document->job->error, DIO_BAD_FILE, "it names bone %u, and there are %u", bone,
                    document->bone_count);
    }
    float place[3];
    if (!studio_read_vector(document, &record, place)) {
        return false;
    }
    game_to_metres(place, place);
    dio_instance instance = instance_defaults;
    dvec3_store(dvec3_widen(vec3_from(place)), instance.position);
    instance.parent = document->first_bone + bone;
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "attachment %u", index);
    return importer_add_node(document->job, name, 0, instance);
}

bool studio_add_attachments(studio_document *document) {
    studio_table table;
    bool added = studio_open_header_table(document, document->file, "attachments",
                                          HEADER_ATTACHMENTS, ATTACHMENT_BYTES, &table);
    for (uint32_t i = 0; added && i < table.count; i++) {
        added = add_attachment(document, read_part(&table.records, ATTACHMENT_BYTES), i) ||
                FAIL_AT(document->job->error, "attachment %u", i);
    }
    return added;
}
