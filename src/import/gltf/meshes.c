#include "import/gltf/meshes.h"

#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/gltf/splats.h"
#include "import/gltf/vertices.h"

typedef struct mesh_draft {
    arena memory;
    primitive *primitives; // Those that draw something.
    uint32_t *run_of;      // For each of those.
    uint32_t primitive_count;
    vertex_run *runs;
    uint32_t run_count;
    id_map runs_by_positions;
    dio_mesh_data data;
} mesh_draft;

// Gives the newest primitive a run of vertices: an earlier one's, if it has the same accessors.
static bool join_run(gltf_document *file, mesh_draft *draft) {
    const primitive *shape = &draft->primitives[draft->primitive_count];
    uint64_t positions = shape->attributes[ATTRIBUTE_POSITION].index + UINT64_C(1);
    uint32_t index = id_map_get(&draft->runs_by_positions, positions);
    const primitive *earlier = index == ID_MAP_ABSENT ? NULL : draft->runs[index].source;
    if (!earlier || !primitives_share_vertices(earlier->object, earlier->material, shape->object,
                                               shape->material)) {
        index = draft->run_count++;
        draft->runs[index] = (vertex_run){.source = shape, .lowest = UINT32_MAX};
    }
    vertex_run *run = &draft->runs[index];
    run->lowest = MIN(run->lowest, shape->lowest);
    run->highest = MAX(run->highest, shape->highest);
    draft->run_of[draft->primitive_count++] = index;
    return id_map_put(&draft->runs_by_positions, positions, index) || FAIL_MEMORY(file->error);
}

static bool read_primitives(gltf_document *file, const json_t *list, mesh_draft *draft) {
    size_t count = json_array_size(list);
    if (count > LIMIT_PARTS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "it has %s primitives, and the limit is %s",
                    text_of_count(count).text, text_of_count(LIMIT_PARTS).text);
    }
    draft->primitives = IMPORTER_NEW(file->job, &draft->memory, primitive, count);
    draft->run_of = IMPORTER_NEW(file->job, &draft->memory, uint32_t, count);
    draft->runs = IMPORTER_NEW(file->job, &draft->memory, vertex_run, count);
    if (!draft->primitives || !draft->run_of || !draft->runs) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (primitive_has_splats(json_array_get(list, i))) {
            continue;
        }
        primitive *shape = &draft->primitives[draft->primitive_count];
        if (!primitive_read(file, json_array_get(list, i), &draft->memory, shape) ||
            (shape->count > 0 && !join_run(file, draft))) {
            return FAIL_AT(file->error, "primitive %zu", i);
        }
    }
    return true;
}

// Places the runs one after another, and counts the indices if any primitive has them.
static bool lay_out(gltf_document *file, mesh_draft *draft) {
    uint64_t vertex_count = 0;
    for (vertex_run *run = draft->runs; run < draft->runs + draft->run_count; run++) {
        run->start = (uint32_t)vertex_count;
        vertex_count += run->highest - run->lowest + 1;
    }
    uint64_t index_count = 0;
    bool is_indexed = false;
    for (uint32_t i = 0; i < draft->primitive_count; i++) {
        index_count += draft->primitives[i].count;
        is_indexed |= draft->primitives[i].indices != NULL;
    }
    if (vertex_count > LIMIT_VERTICES || index_count > LIMIT_INDICES) {
        return FAIL(file->error, DIO_PAST_LIMIT,
                    "it has %s vertices and %s indices, and the limits are %s and %s",
                    text_of_count(vertex_count).text, text_of_count(index_count).text,
                    text_of_count(LIMIT_VERTICES).text, text_of_count(LIMIT_INDICES).text);
    }
    draft->data.vertex_count = (uint32_t)vertex_count;
    draft->data.index_count = is_indexed ? (uint32_t)index_count : 0;
    // Primitives that draw the same vertices again cost nothing here, but do when they are drawn.
    return is_indexed || importer_spend(file->job, index_count, sizeof(uint32_t));
}

static bool write_parts(gltf_document *file, mesh_draft *draft) {
    dio_part *parts = IMPORTER_NEW(file->job, &draft->memory, dio_part, draft->primitive_count);
    // A lone primitive's indices are moved where they are.
    uint32_t *indices = draft->primitive_count == 1 ? draft->primitives->indices : NULL;
    if (!indices && draft->data.index_count > 0) {
        indices = IMPORTER_NEW(file->job, &draft->memory, uint32_t, draft->data.index_count);
    }
    if (!parts || (!indices && draft->data.index_count > 0)) {
        return false;
    }
    uint32_t written = 0;
    for (uint32_t i = 0; i < draft->primitive_count; i++) {
        const primitive *shape = &draft->primitives[i];
        const vertex_run *run = &draft->runs[draft->run_of[i]];
        uint32_t shift = run->start - run->lowest;
        parts[i] = (dio_part){.first = indices ? written : shift,
                              .count = shape->count,
                              .topology = shape->topology,
                              .material = shape->material->handle};
        for (uint32_t k = 0; indices && k < shape->count; k++) {
            indices[written++] = (shape->indices ? shape->indices[k] : k) + shift;
        }
    }
    draft->data.indices = indices;
    draft->data.parts = parts;
    draft->data.part_count = draft->primitive_count;
    return true;
}

static bool add_draft(gltf_document *file, mesh_draft *draft, gltf_mesh *mesh) {
    if (!lay_out(file, draft) || !write_parts(file, draft) ||
        !vertices_gather(file, draft->runs, draft->run_count, &draft->memory, &draft->data,
                         &mesh->joints_needed)) {
        return false;
    }
    for (uint32_t i = 0; i < draft->primitive_count; i++) {
        mesh->triangle_count += primitive_triangle_count(&draft->primitives[i]);
    }
    mesh->morph_count = draft->data.morph_count;
    mesh->handle.id = importer_add_resource(file->job, OP_SET_MESH, &draft->data);
    return mesh->handle.id != 0;
}

static bool add_mesh(gltf_document *file, const json_t *primitives, gltf_mesh *mesh) {
    mesh_draft draft = {.data = mesh_data_defaults};
    bool added = splats_read(file, primitives, &mesh->splats) &&
                 read_primitives(file, primitives, &draft) &&
                 (draft.primitive_count == 0 || add_draft(file, &draft, mesh));
    id_map_free(&draft.runs_by_positions);
    arena_free(&draft.memory);
    return added;
}

static const json_t *primitives_of(const gltf_document *file, uint32_t index) {
    return gltf_find(gltf_at(file, GLTF_MESHES, index), "primitives");
}

// glTF can only show one shape in many materials by repeating the mesh. A mesh of one primitive
// that repeats an earlier one shares its geometry, and its instances carry the material.
static bool add_or_share(gltf_document *file, uint32_t index, gltf_mesh *mesh) {
    const json_t *object = json_array_get(primitives_of(file, index), 0);
    const gltf_material *material = primitive_material(file, object);
    if (!material) {
        return FAIL_AT(file->error, "primitive 0");
    }
    const json_t *indices = gltf_find(object, "indices");
    uint64_t shape = ((uint64_t)gltf_peek_index(gltf_find(object, "attributes/POSITION")) << 32 ^
                      (uint64_t)gltf_peek_index(indices) << 1) |
                     1;
    uint32_t earlier = id_map_get(&file->meshes_by_shape, shape);
    if (earlier != ID_MAP_ABSENT) {
        const json_t *other = json_array_get(primitives_of(file, earlier), 0);
        if (primitives_share_shape(object, material, other, primitive_material(file, other))) {
            *mesh = file->meshes[earlier];
            mesh->material = material->handle;
            return true;
        }
    }
    return add_mesh(file, primitives_of(file, index), mesh) &&
           (id_map_put(&file->meshes_by_shape, shape, index) || FAIL_MEMORY(file->error));
}

const gltf_mesh *mesh_read(gltf_document *file, uint32_t index) {
    gltf_mesh *mesh = &file->meshes[index];
    if (mesh->is_read) {
        return mesh;
    }
    const json_t *primitives = primitives_of(file, index);
    bool may_share =
        json_array_size(primitives) == 1 && !primitive_has_splats(json_array_get(primitives, 0));
    if (may_share ? !add_or_share(file, index, mesh) : !add_mesh(file, primitives, mesh)) {
        error_prefix(file->error, "mesh %u", index);
        return NULL;
    }
    mesh->is_read = true;
    return mesh;
}
