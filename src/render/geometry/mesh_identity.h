// Telling meshes that have the same geometry, whatever their materials.
#pragma once

#include "diorama/stream.h"

// Never zero.
uint64_t mesh_geometry_hash(const dio_mesh_data *mesh);
bool mesh_geometry_equal(const dio_mesh_data *a, const dio_mesh_data *b);
