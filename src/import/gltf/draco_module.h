// The C interface of the optional module that wraps Draco's C++ decoder.
#pragma once

#include "diorama/error.h"

#define DRACO_MODULE_FILE "draco.so"

typedef struct draco_geometry draco_geometry;

typedef struct draco_layout {
    uint32_t component_type; // As glTF numbers them.
    uint32_t width;
    uint32_t stride; // Bytes in one vertex's value.
} draco_layout;

typedef struct draco_outcome {
    dio_code code;            // DIO_OK, DIO_BAD_FILE, DIO_PAST_LIMIT or DIO_OUT_OF_MEMORY.
    draco_geometry *geometry; // NULL on failure.
    uint32_t vertex_count;
    uint32_t index_count; // A point cloud has none.
} draco_outcome;

// It never holds more than `most_bytes` of memory.
DIO_API draco_outcome dio_draco_decode(const void *bytes, size_t size, uint64_t most_bytes);
DIO_API void dio_draco_free(draco_geometry *geometry);

// They last as long as the geometry.
DIO_API const uint32_t *dio_draco_indices(const draco_geometry *geometry);

// False if there is no such attribute, or glTF has no name for its type.
DIO_API bool dio_draco_layout(const draco_geometry *geometry, uint32_t id, draco_layout *layout);

// Writes every vertex's value of an attribute that has a layout. False if it is damaged.
DIO_API bool dio_draco_values(const draco_geometry *geometry, uint32_t id, uint8_t *values);
