// A mesh's parts as lists of primitives, each of which is three vertex indices.
#pragma once

#include "diorama/stream.h"

// A mesh that gives no parts has one.
uint32_t mesh_part_count(const dio_mesh_data *mesh);
dio_part mesh_part(const dio_mesh_data *mesh, uint32_t index);

// ITEM_LINES, ITEM_POINTS, or 0 for triangles.
uint32_t part_item_flags(dio_part part);

// Indices that are left over after the last whole primitive do not count.
uint32_t part_primitive_count(dio_part part);

// Writes 3 * `count` indices, in glTF's order. A line is a, b, b and a point a, a, a.
void part_primitives(const dio_mesh_data *mesh, dio_part part, uint32_t first, uint32_t count,
                     uint32_t *indices);
