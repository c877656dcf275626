// A .glb file that is being written.
#pragma once

#include <assimp/types.h>
#include <jansson.h>
#include <stdint.h>

#include "base/array.h"

typedef struct glb {
    json_t *root;
    ARRAY(uint8_t) binary;
} glb;

glb glb_begin(void);

// Appends to one of the file's lists, such as "nodes", and gives the index. It takes the item.
uint32_t glb_add(glb *file, const char *list, json_t *item);
json_t *glb_item(const glb *file, const char *list, uint32_t index);

// Appends to a list in any object, which it makes if need be.
uint32_t glb_append(json_t *object, const char *list, json_t *item);

// These give the index of a new buffer view, or of an accessor with a view of its own.
json_t *glb_view(glb *file, const void *bytes, size_t size);
json_t *glb_floats(glb *file, const float *values, size_t count, uint32_t width);
json_t *glb_indices(glb *file, const uint32_t *indices, size_t count);

// What is not finite becomes zero.
json_t *glb_number(double value);
json_t *glb_numbers(const float *values, size_t count);

json_t *glb_name(const struct aiString *name);

void glb_matrix_columns(const struct aiMatrix4x4 *matrix, float columns[16]);

// Sends the file as the reply.
void glb_send(const glb *file);
