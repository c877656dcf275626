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

// The faces and vertices that the header claims, for which decoding would allocate on trust.
DIO_API uint64_t dio_draco_claim(const void *bytes, size_t size);

// NULL if the bytes are damaged. A point cloud has no indices.
DIO_API draco_geometry *dio_draco_decode(const void *bytes, size_t size, uint32_t *vertex_count,
                                         uint32_t *index_count);
DIO_API void dio_draco_free(draco_geometry *geometry);

// They last as long as the geometry.
DIO_API const uint32_t *dio_draco_indices(const draco_geometry *geometry);

// False if there is no such attribute, or glTF has no name for its type.
DIO_API bool dio_draco_layout(const draco_geometry *geometry, uint32_t id, draco_layout *layout);

// Writes every vertex's value of an attribute that has a layout. False if it is damaged.
DIO_API bool dio_draco_values(const draco_geometry *geometry, uint32_t id, uint8_t *values);
