#include "import/gltf/vertices.h"

#include "base/limits.h"
#include "base/vector.h"

typedef struct gathering {
    gltf_document *file;
    const vertex_run *runs;
    uint32_t run_count;
    uint32_t vertex_count;
    arena *memory;
} gathering;

// `morph` is GLTF_NONE for the attribute itself. NULL if the primitive does not have it.
static const accessor *find_source(const primitive *shape, vertex_attribute kind, uint32_t morph) {
    if (morph != GLTF_NONE && morph >= shape->morph_count) {
        return NULL;
    }
    const accessor *source =
        morph == GLTF_NONE ? &shape->attributes[kind] : &shape->morphs[morph][kind];
    return source->count > 0 ? source : NULL;
}

static float *new_rows(const gathering *work, vertex_attribute kind, uint32_t width) {
    size_t count = (size_t)work->vertex_count * width;
    float *rows = IMPORTER_NEW(work->file->job, work->memory, float, count);
    for (size_t i = 0; rows && kind == ATTRIBUTE_COLOR && i < count; i++) {
        rows[i] = 1;
    }
    for (size_t i = 3; rows && kind == ATTRIBUTE_TANGENT && width == 4 && i < count; i += 4) {
        rows[i] = 1;
    }
    return rows;
}

// Leaves `result` NULL if no primitive has the attribute. Only positions must be finite: writers
// often leave NaNs in the normals and tangents of triangles that have no area.
static bool gather(const gathering *work, vertex_attribute kind, uint32_t morph, uint32_t width,
                   const float **result) {
    float *rows = NULL;
    for (const vertex_run *run = work->runs; run < work->runs + work->run_count; run++) {
        const accessor *source = find_source(run->source, kind, morph);
        if (!source) {
            continue;
        }
        rows = rows ? rows : new_rows(work, kind, width);
        if (!rows) {
            return false;
        }
        bool finite = accessor_copy_floats(source, run->lowest, run->highest - run->lowest + 1,
                                           rows + (size_t)run->start * width, width);
        if (!finite && kind == ATTRIBUTE_POSITION) {
            return FAIL_FILE(work->file, "accessor %u holds a position that is NaN or infinite",
                             source->index);
        }
    }
    *result = rows;
    return true;
}

static bool gather_morphs(const gathering *work, dio_mesh_data *mesh) {
    for (uint32_t i = 0; i < work->run_count; i++) {
        mesh->morph_count = MAX(mesh->morph_count, work->runs[i].source->morph_count);
    }
    if (mesh->morph_count == 0) {
        return true;
    }
    importer *job = work->file->job;
    dio_morph_target *morphs = IMPORTER_NEW(job, work->memory, dio_morph_target, mesh->morph_count);
    if (!morphs || !importer_spend(job, mesh->morph_count, work->run_count)) {
        return false;
    }
    for (uint32_t i = 0; i < mesh->morph_count; i++) {
        morphs[i].vertex_count = mesh->vertex_count;
        if (!gather(work, ATTRIBUTE_POSITION, i, 3, &morphs[i].positions) ||
            !gather(work, ATTRIBUTE_NORMAL, i, 3, &morphs[i].normals) ||
            !gather(work, ATTRIBUTE_TANGENT, i, 3, &morphs[i].tangents)) {
            return false;
        }
    }
    mesh->morphs = morphs;
    return true;
}

// Four joints and weights for each vertex. A joint with no weight may be any number in the file.
static bool gather_influences(const gathering *work, vertex_attribute kind, const uint16_t **joints,
                              const float **weights, uint32_t *joints_needed) {
    const float *numbers = NULL;
    if (!gather(work, kind, GLTF_NONE, 4, &numbers) ||
        (numbers && !gather(work, kind + 1, GLTF_NONE, 4, weights))) {
        return false;
    }
    if (!numbers || !*weights) {
        return true;
    }
    size_t count = (size_t)work->vertex_count * 4;
    uint16_t *indices = IMPORTER_NEW(work->file->job, work->memory, uint16_t, count);
    for (size_t i = 0; indices && i < count; i++) {
        if ((*weights)[i] > 0) {
            indices[i] = (uint16_t)CLAMP(numbers[i], 0, LIMIT_JOINTS - 1);
            *joints_needed = MAX(*joints_needed, indices[i] + 1U);
        }
    }
    *joints = indices;
    return indices != NULL;
}

// Quantised weights, and ones past the eighth that were dropped, leave sums that are not 1.
static void normalise_weights(uint32_t vertex_count, float *first, float *more) {
    for (size_t vertex = 0; vertex < vertex_count; vertex++) {
        float *sets[] = {first + 4 * vertex, more ? more + 4 * vertex : NULL};
        uint32_t count = more ? 8 : 4;
        double sum = 0;
        for (uint32_t i = 0; i < count; i++) {
            sum += MAX(sets[i / 4][i % 4], 0);
        }
        for (uint32_t i = 0; i < count; i++) {
            float *weight = &sets[i / 4][i % 4];
            *weight = *weight > 0 ? (float)(*weight / sum) : 0;
        }
    }
}

static bool gather_skinning(const gathering *work, dio_mesh_data *mesh, uint32_t *joints_needed) {
    if (!gather_influences(work, ATTRIBUTE_JOINTS, &mesh->joints, &mesh->weights, joints_needed) ||
        (mesh->joints && !gather_influences(work, ATTRIBUTE_MORE_JOINTS, &mesh->more_joints,
                                            &mesh->more_weights, joints_needed))) {
        return false;
    }
    if (mesh->joints) {
        normalise_weights(mesh->vertex_count, (float *)mesh->weights, (float *)mesh->more_weights);
    }
    return true;
}

bool vertices_gather(gltf_document *file, const vertex_run *runs, uint32_t run_count, arena *memory,
                     dio_mesh_data *mesh, uint32_t *joints_needed) {
    const gathering work = {file, runs, run_count, mesh->vertex_count, memory};
    return gather(&work, ATTRIBUTE_POSITION, GLTF_NONE, 3, &mesh->positions) &&
           gather(&work, ATTRIBUTE_NORMAL, GLTF_NONE, 3, &mesh->normals) &&
           gather(&work, ATTRIBUTE_TANGENT, GLTF_NONE, 4, &mesh->tangents) &&
           gather(&work, ATTRIBUTE_UV, GLTF_NONE, 2, &mesh->uvs) &&
           gather(&work, ATTRIBUTE_SECOND_UV, GLTF_NONE, 2, &mesh->second_uvs) &&
           gather(&work, ATTRIBUTE_COLOR, GLTF_NONE, 4, &mesh->colors) &&
           gather_skinning(&work, mesh, joints_needed) && gather_morphs(&work, mesh);
}
