// One primitive of a mesh: its accessors opened, its indices read and its material added.
#pragma once

#include "import/gltf/accessors.h"
#include "import/gltf/materials.h"

typedef enum vertex_attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UV,
    ATTRIBUTE_SECOND_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_JOINTS,
    ATTRIBUTE_WEIGHTS,
    ATTRIBUTE_MORE_JOINTS,
    ATTRIBUTE_MORE_WEIGHTS,
    ATTRIBUTE_COUNT,
    MORPH_ATTRIBUTE_COUNT = ATTRIBUTE_TANGENT + 1,
} vertex_attribute;

typedef struct primitive {
    const json_t *object;
    const gltf_material *material;
    dio_topology topology;
    uint32_t count;    // Of the indices or vertices that make whole shapes. Zero draws nothing.
    uint32_t *indices; // NULL: the vertices in order.
    uint32_t lowest;   // The range of vertices that it uses.
    uint32_t highest;
    accessor attributes[ATTRIBUTE_COUNT];
    uint32_t morph_count;
    accessor (*morphs)[MORPH_ATTRIBUTE_COUNT];
} primitive;

// Its material in the chosen variant. NULL on failure.
const gltf_material *primitive_material(gltf_document *file, const json_t *object);

bool primitive_read(gltf_document *file, const json_t *object, arena *memory, primitive *result);

// Whether two primitives with those materials are sure to have the same vertices.
bool primitives_share_vertices(const json_t *a, const gltf_material *a_material, const json_t *b,
                               const gltf_material *b_material);

// Whether they also join them in the same way.
bool primitives_share_shape(const json_t *a, const gltf_material *a_material, const json_t *b,
                            const gltf_material *b_material);

uint32_t primitive_triangle_count(const primitive *shape);
