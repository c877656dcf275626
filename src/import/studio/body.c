// Body parts. Each has alternative models, made of meshes of strips and fans.
#include "base/error.h"
#include "import/game/look.h"
#include "import/studio/document.h"

enum {
    BODY_PART_BYTES = 76,
    MODEL_BYTES = 112,
    MESH_BYTES = 20,
    NAME_BYTES = 64,
    VECTOR_BYTES = 12,
    CORNER_BYTES = 8,
};

// Positions or normals, each in the space of its bone.
typedef struct bone_vectors {
    studio_table bones, vectors;
} bone_vectors;

typedef struct joint_numbers {
    uint16_t of[4];
} joint_numbers;

typedef struct model_builder {
    studio_document *document;
    bone_vectors file_positions, file_normals;
    ARRAY(vec3) positions;
    ARRAY(vec3) normals;
    ARRAY(vec2) uvs;
    ARRAY(joint_numbers) joints;
    ARRAY(vec4) weights;
    ARRAY(uint32_t) indices;
    ARRAY(dio_part) parts;
} model_builder;

static bool open_vectors(studio_document *document, reader *record, const char *kind,
                         bone_vectors *opened) {
    return studio_open_table(document, document->file, kind, record, 1, &opened->bones) &&
           studio_open_range(document, document->file, kind, read_u32(record), opened->bones.count,
                             VECTOR_BYTES, &opened->vectors);
}

static bool fetch(studio_document *document, const bone_vectors *from, const char *kind,
                  uint32_t index, dvec3 *vector, uint16_t *bone) {
    dio_error *error = document->job->error;
    if (index >= from->bones.count) {
        return FAIL(error, DIO_BAD_FILE, "it names %s %u, and there are %u", kind, index,
                    from->bones.count);
    }
    *bone = from->bones.records.bytes[index];
    if (*bone >= document->bone_count) {
        return FAIL(error, DIO_BAD_FILE, "%s %u names bone %u, and there are %u", kind, index,
                    *bone, document->bone_count);
    }
    reader input =
        reader_range(from->vectors.records, (uint64_t)index * VECTOR_BYTES, 1, VECTOR_BYTES);
    float values[3];
    if (!studio_read_vector(document, &input, values)) {
        return FAIL_AT(error, "%s %u", kind, index);
    }
    game_to_metres(values, values);
    *vector = dvec3_widen(vec3_from(values));
    return true;
}

static bool add_corner(model_builder *work, reader *corners, const studio_look *look) {
    studio_document *document = work->document;
    dvec3 position;
    dvec3 normal;
    joint_numbers joints = {0};
    uint16_t normal_bone = 0;
    if (!fetch(document, &work->file_positions, "vertex", read_u16(corners), &position,
               joints.of) ||
        !fetch(document, &work->file_normals, "normal", read_u16(corners), &normal, &normal_bone)) {
        return false;
    }
    position = affine_point(&document->bones[joints.of[0]].rest, position);
    normal = dvec3_normalize(affine_direction(&document->bones[normal_bone].rest, normal));
    vec2 uv = {.x = (float)read_i16(corners) / (float)look->width};
    uv.y = (float)read_i16(corners) / (float)look->height;
    return (ARRAY_PUSH(work->positions, vec3_narrow(position)) &&
            ARRAY_PUSH(work->normals, vec3_narrow(normal)) && ARRAY_PUSH(work->uvs, uv) &&
            ARRAY_PUSH(work->joints, joints) && ARRAY_PUSH(work->weights, (vec4){1, 0, 0, 0})) ||
           FAIL_MEMORY(document->job->error);
}

// The file's triangles are clockwise.
static bool add_run(model_builder *work, reader corners, bool is_fan, const studio_look *look) {
    uint32_t first = (uint32_t)work->positions.count;
    for (uint32_t i = 0; reader_left(&corners) > 0; i++) {
        if (!add_corner(work, &corners, look)) {
            return false;
        }
        bool swaps = !is_fan && i % 2 == 1;
        if (i >= 2 && !(ARRAY_PUSH(work->indices, is_fan ? first : first + i - 2) &&
                        ARRAY_PUSH(work->indices, first + i - swaps) &&
                        ARRAY_PUSH(work->indices, first + i - !swaps))) {
            return FAIL_MEMORY(work->document->job->error);
        }
    }
    return true;
}

// Each run starts with its length, which is negative for a fan. Zero ends the list.
static bool add_mesh(model_builder *work, reader record) {
    studio_document *document = work->document;
    importer *job = document->job;
    read_u32(&record); // Its count of triangles.
    reader runs = document->file;
    read_bytes(&runs, read_u32(&record));
    uint32_t number = read_u32(&record);
    if (document->look_count > 0 && number >= document->look_count) {
        return FAIL(job->error, DIO_BAD_FILE, "it names texture %u of a skin that has %u", number,
                    document->look_count);
    }
    const studio_look *look = &document->looks[document->look_count > 0 ? number : 0];
    dio_part part = {.first = (uint32_t)work->indices.count, .material = look->material};
    for (int length = read_i16(&runs); length != 0; length = read_i16(&runs)) {
        reader corners = read_part(&runs, (size_t)abs(length) * CORNER_BYTES);
        if (!importer_spend(job, corners.size, 16) || !add_run(work, corners, length < 0, look)) {
            return false;
        }
    }
    if (runs.failed) {
        return FAIL(job->error, DIO_BAD_FILE, "its triangles run past the end of the file");
    }
    part.count = (uint32_t)work->indices.count - part.first;
    return part.count == 0 || ARRAY_PUSH(work->parts, part) || FAIL_MEMORY(job->error);
}

static bool write_mesh(const model_builder *work, dio_mesh *mesh) {
    importer *job = work->document->job;
    dio_mesh_data data = {.vertex_count = (uint32_t)work->positions.count,
                          .positions = &work->positions.at->x,
                          .normals = &work->normals.at->x,
                          .uvs = &work->uvs.at->x,
                          .joints = work->joints.at->of,
                          .weights = &work->weights.at->x,
                          .index_count = (uint32_t)work->indices.count,
                          .indices = work->indices.at,
                          .part_count = (uint32_t)work->parts.count,
                          .parts = work->parts.at};
    mesh->id = importer_add_resource(job, OP_SET_MESH, &data);
    job->model->triangle_count += data.index_count / 3;
    return mesh->id != 0;
}

// A model with no triangles, such as an empty hand's, gives no mesh.
static bool add_model(studio_document *document, reader record, dio_mesh *mesh) {
    model_builder work = {.document = document};
    studio_table meshes;
    read_bytes(&record, NAME_BYTES + 2 * sizeof(uint32_t)); // Also a type and a radius.
    bool added =
        studio_open_table(document, document->file, "meshes", &record, MESH_BYTES, &meshes) &&
        open_vectors(document, &record, "vertices", &work.file_positions) &&
        open_vectors(document, &record, "normals", &work.file_normals);
    for (uint32_t i = 0; added && i < meshes.count; i++) {
        added = add_mesh(&work, read_part(&meshes.records, MESH_BYTES)) ||
                FAIL_AT(document->job->error, "mesh %u", i);
    }
    added = added && (work.parts.count == 0 || write_mesh(&work, mesh));
    ARRAY_FREE(work.positions);
    ARRAY_FREE(work.normals);
    ARRAY_FREE(work.uvs);
    ARRAY_FREE(work.joints);
    ARRAY_FREE(work.weights);
    ARRAY_FREE(work.indices);
    ARRAY_FREE(work.parts);
    return added;
}

static bool add_body_part(studio_document *document, reader record) {
    char name[NAME_BYTES + 1];
    read_name(&record, NAME_BYTES, name);
    uint32_t count = read_u32(&record);
    read_u32(&record); // Its place in the game's number for a choice of parts.
    studio_table models;
    uint32_t chosen = 0;
    if (!studio_open_range(document, document->file, "models", read_u32(&record), count,
                           MODEL_BYTES, &models) ||
        !studio_choose(document, name, count, &chosen)) {
        return false;
    }
    dio_instance instance = instance_defaults;
    reader model = reader_range(models.records, (uint64_t)chosen * MODEL_BYTES, 1, MODEL_BYTES);
    if (count > 0 && !add_model(document, model, &instance.mesh)) {
        return FAIL_AT(document->job->error, "model %u", chosen);
    }
    instance.skin = instance.mesh.id ? document->skin : (dio_skin){0};
    for (int channel = 0; channel < 3; channel++) {
        instance.fixed_light[channel] = 0.6f;
        instance.fixed_sun[channel] = 0.5f;
    }
    memcpy(instance.fixed_toward, (float[]){0.48f, 0.8f, 0.36f}, sizeof instance.fixed_toward);
    return importer_add_node(document->job, name, 0, instance);
}

bool studio_add_body(studio_document *document) {
    studio_table parts;
    bool added = studio_open_header_table(document, document->file, "body parts", HEADER_BODY_PARTS,
                                          BODY_PART_BYTES, &parts);
    for (uint32_t i = 0; added && i < parts.count; i++) {
        added = add_body_part(document, read_part(&parts.records, BODY_PART_BYTES)) ||
                FAIL_AT(document->job->error, "body part %u", i);
    }
    return added;
}
