#include "import/gltf/primitives.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/gltf/draco.h"

#define DRACO "extensions/KHR_draco_mesh_compression"

static const struct {
    const char *name; // NULL for texture coordinates, whose set the material picks.
    uint32_t least_width;
    uint32_t most_width;
} attribute_kinds[ATTRIBUTE_COUNT] = {
    {"POSITION", 3, 3}, {"NORMAL", 3, 4},    {"TANGENT", 3, 4},  {NULL, 2, 4},
    {NULL, 2, 4},       {"COLOR_0", 3, 4},   {"JOINTS_0", 1, 4}, {"WEIGHTS_0", 1, 4},
    {"JOINTS_1", 1, 4}, {"WEIGHTS_1", 1, 4},
};

// By glTF's `mode`.
static const struct {
    dio_topology topology;
    uint32_t least; // Indices in the first shape.
    uint32_t step;  // Indices in each further one.
} modes[] = {
    {DIO_TOPOLOGY_POINTS, 1, 1},       {DIO_TOPOLOGY_LINES, 2, 2},
    {DIO_TOPOLOGY_LINE_LOOP, 2, 1},    {DIO_TOPOLOGY_LINE_STRIP, 2, 1},
    {DIO_TOPOLOGY_TRIANGLES, 3, 3},    {DIO_TOPOLOGY_TRIANGLE_STRIP, 3, 1},
    {DIO_TOPOLOGY_TRIANGLE_FAN, 3, 1},
};

enum {
    MODE_TRIANGLES = 4
};

const gltf_material *primitive_material(gltf_document *file, const json_t *object) {
    const json_t *chosen = object;
    const json_t *mappings = gltf_find(object, "extensions/KHR_materials_variants/mappings");
    for (size_t i = 0; file->variant != GLTF_NONE && i < json_array_size(mappings); i++) {
        const json_t *variants = gltf_find(json_array_get(mappings, i), "variants");
        for (size_t k = 0; k < json_array_size(variants); k++) {
            if (json_number_value(json_array_get(variants, k)) == file->variant) {
                chosen = json_array_get(mappings, i);
            }
        }
    }
    uint32_t index = 0;
    return gltf_optional_index(file, chosen, "material", GLTF_MATERIALS, &index)
               ? material_read(file, index)
               : NULL;
}

// `draco` is NULL for a primitive that is not compressed. `vertex_count` is zero for the positions.
static bool open_attribute(gltf_document *file, const json_t *attributes, const char *name,
                           vertex_attribute kind, const draco_primitive *draco,
                           uint32_t vertex_count, accessor *result) {
    const json_t *reference = json_object_get(attributes, name);
    if (!reference) {
        return true;
    }
    bool opened =
        accessor_open(file, reference, result) &&
        (!draco || draco_replace_attribute(file, draco, name, result)) &&
        accessor_expect(file, result, attribute_kinds[kind].least_width,
                        attribute_kinds[kind].most_width) &&
        (result->count >= vertex_count ||
         FAIL_FILE(file, "accessor %u has %s elements, and there are %s positions", result->index,
                   text_of_count(result->count).text, text_of_count(vertex_count).text));
    // Integers in these can only mean fractions, whether or not the writer says so.
    result->normalized |= kind == ATTRIBUTE_COLOR || kind == ATTRIBUTE_NORMAL;
    result->normalized &= kind != ATTRIBUTE_JOINTS && kind != ATTRIBUTE_MORE_JOINTS;
    return opened || FAIL_AT(file->error, "%s", name);
}

static bool open_attributes(gltf_document *file, const draco_primitive *draco, primitive *result) {
    const json_t *attributes = gltf_find(result->object, "attributes");
    for (vertex_attribute kind = 0; kind < ATTRIBUTE_COUNT; kind++) {
        if (kind == ATTRIBUTE_TANGENT && result->attributes[ATTRIBUTE_NORMAL].count == 0) {
            continue; // A flat primitive's tangents are ignored.
        }
        const char *name = attribute_kinds[kind].name;
        char numbered[32];
        if (!name) {
            snprintf(numbered, sizeof numbered, "TEXCOORD_%u",
                     result->material->uv_sets[kind == ATTRIBUTE_SECOND_UV]);
        }
        if (!open_attribute(file, attributes, name ? name : numbered, kind, draco,
                            result->attributes[ATTRIBUTE_POSITION].count,
                            &result->attributes[kind])) {
            return false;
        }
    }
    return true;
}

static bool open_morphs(gltf_document *file, arena *memory, primitive *result) {
    const json_t *targets = gltf_find(result->object, "targets");
    if (json_array_size(targets) > LIMIT_MORPH_TARGETS) {
        return FAIL(file->error, DIO_PAST_LIMIT, "it has %zu morph targets, and the limit is %d",
                    json_array_size(targets), LIMIT_MORPH_TARGETS);
    }
    result->morph_count = (uint32_t)json_array_size(targets);
    result->morphs =
        importer_allocate(file->job, memory, result->morph_count, sizeof *result->morphs);
    for (uint32_t i = 0; result->morphs && i < result->morph_count; i++) {
        for (vertex_attribute kind = 0; kind < MORPH_ATTRIBUTE_COUNT; kind++) {
            if (result->attributes[kind].count > 0 &&
                !open_attribute(file, json_array_get(targets, i), attribute_kinds[kind].name, kind,
                                NULL, result->attributes[ATTRIBUTE_POSITION].count,
                                &result->morphs[i][kind])) {
                return FAIL_AT(file->error, "morph target %u", i);
            }
        }
    }
    return result->morphs != NULL;
}

static bool read_indices(gltf_document *file, const accessor *source, arena *memory,
                         primitive *result) {
    if (source->width != 1 || source->type == COMPONENT_F32) {
        return FAIL_FILE(file, "accessor %u must hold single whole numbers", source->index);
    }
    result->count = source->count;
    result->indices = IMPORTER_NEW(file->job, memory, uint32_t, source->count);
    if (!result->indices) {
        return false;
    }
    accessor_copy_indices(source, result->indices);
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (size_t i = 0; i < source->count; i++) {
        lowest = MIN(lowest, result->indices[i]);
        highest = MAX(highest, result->indices[i]);
    }
    result->lowest = lowest;
    result->highest = highest;
    uint32_t vertex_count = result->attributes[ATTRIBUTE_POSITION].count;
    return highest < vertex_count ||
           FAIL_FILE(file, "accessor %u names vertex %s, and there are only %s", source->index,
                     text_of_count(highest).text, text_of_count(vertex_count).text);
}

static bool read_geometry(gltf_document *file, const draco_primitive *draco, arena *memory,
                          primitive *result) {
    if (!open_attributes(file, draco, result) || !open_morphs(file, memory, result)) {
        return false;
    }
    result->count = result->attributes[ATTRIBUTE_POSITION].count;
    if (result->count == 0) {
        return true;
    }
    result->highest = result->count - 1;
    const json_t *reference = gltf_find(result->object, "indices");
    accessor indices = {0};
    if (reference && !accessor_open(file, reference, &indices)) {
        return FAIL_AT(file->error, "indices");
    }
    bool is_indexed = (draco && draco_replace_indices(draco, &indices)) || reference;
    return !is_indexed || read_indices(file, &indices, memory, result) ||
           FAIL_AT(file->error, "indices");
}

static bool lacks_view(const gltf_document *file, const json_t *reference) {
    return reference &&
           !gltf_find(gltf_at(file, GLTF_ACCESSORS, gltf_peek_index(reference)), "bufferView");
}

// A file that also holds everything uncompressed needs no decoder.
static bool needs_draco(const gltf_document *file, const json_t *object) {
    json_t *compressed = gltf_find(object, DRACO "/attributes");
    bool needed = gltf_find(object, DRACO) && lacks_view(file, gltf_find(object, "indices"));
    const char *name = NULL;
    const json_t *id = NULL;
    json_object_foreach(compressed, name, id) {
        needed |= lacks_view(file, json_object_get(gltf_find(object, "attributes"), name));
    }
    return needed;
}

bool primitive_read(gltf_document *file, const json_t *object, arena *memory, primitive *result) {
    *result = (primitive){.object = object, .material = primitive_material(file, object)};
    uint32_t mode = MODE_TRIANGLES;
    if (!result->material || !gltf_size(file, object, "mode", &mode)) {
        return false;
    }
    if (mode >= COUNT_OF(modes)) {
        return FAIL_FILE(file, "its mode is %u, and must be from 0 to 6", mode);
    }
    draco_primitive draco = {.extension = gltf_find(object, DRACO), .memory = memory};
    bool compressed = needs_draco(file, object);
    if (compressed && !draco_open(file, &draco)) {
        return false;
    }
    bool done = read_geometry(file, compressed ? &draco : NULL, memory, result);
    if (compressed) {
        mode = draco.index_count > 0 ? MODE_TRIANGLES : mode; // Draco turns strips into triangles.
        draco_close(&draco);
    }
    result->topology = modes[mode].topology;
    result->count -=
        result->count < modes[mode].least ? result->count : result->count % modes[mode].step;
    return done;
}

static bool have_same(const json_t *a, const json_t *b, const char *path) {
    return gltf_find(a, path) == gltf_find(b, path) ||
           json_equal(gltf_find(a, path), gltf_find(b, path));
}

bool primitives_share_vertices(const json_t *a, const gltf_material *a_material, const json_t *b,
                               const gltf_material *b_material) {
    return memcmp(a_material->uv_sets, b_material->uv_sets, sizeof a_material->uv_sets) == 0 &&
           have_same(a, b, "attributes") && have_same(a, b, "targets") && have_same(a, b, DRACO);
}

bool primitives_share_shape(const json_t *a, const gltf_material *a_material, const json_t *b,
                            const gltf_material *b_material) {
    return have_same(a, b, "indices") && have_same(a, b, "mode") &&
           primitives_share_vertices(a, a_material, b, b_material);
}

uint32_t primitive_triangle_count(const primitive *shape) {
    switch (shape->topology) {
    case DIO_TOPOLOGY_TRIANGLES:
        return shape->count / 3;
    case DIO_TOPOLOGY_TRIANGLE_STRIP:
    case DIO_TOPOLOGY_TRIANGLE_FAN:
        return shape->count - 2;
    default:
        return 0;
    }
}
