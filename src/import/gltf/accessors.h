// Accessors: typed arrays in buffer views.
#pragma once

#include "import/gltf/document.h"

typedef enum component_type {
    COMPONENT_I8 = 5120,
    COMPONENT_U8 = 5121,
    COMPONENT_I16 = 5122,
    COMPONENT_U16 = 5123,
    COMPONENT_I32 = 5124,
    COMPONENT_U32 = 5125,
    COMPONENT_F32 = 5126,
} component_type;

// An accessor whose bounds have been checked.
typedef struct accessor {
    uint32_t index;
    uint32_t count; // Zero for an attribute that is absent.
    uint32_t width; // Components in each element.
    component_type type;
    bool normalized;
    const uint8_t *bytes; // NULL: all zeros.
    size_t stride;

    uint32_t sparse_count;
    component_type sparse_index_type;
    const uint8_t *sparse_indices;
    const uint8_t *sparse_values;
} accessor;

// `reference` is the JSON value that holds its index.
bool accessor_open(gltf_document *file, const json_t *reference, accessor *result);

// Fails unless each element has from `least` to `most` components.
bool accessor_expect(gltf_document *file, const accessor *source, uint32_t least, uint32_t most);

// Copies elements `first` to `first + count - 1`, which must exist, to rows of `width` floats. Any
// further floats of a row are left as they are. What is not finite becomes zero, and gives false.
bool accessor_copy_floats(const accessor *source, uint32_t first, uint32_t count, float *rows,
                          uint32_t width);

// Copies all of an accessor of unsigned scalars.
void accessor_copy_indices(const accessor *source, uint32_t *indices);

// All of an accessor that has `width` finite numbers in each element, or any number if that is 0.
// `count` is how many floats that makes. NULL on failure.
float *accessor_read_floats(gltf_document *file, const json_t *reference, uint32_t width,
                            arena *memory, uint32_t *count);
