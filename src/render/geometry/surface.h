// One part's triangles, with only the vertices that they use, so that work on a part costs by the
// part and not by its mesh.
#pragma once

#include "base/vector.h"
#include "diorama/stream.h"

typedef struct surface {
    size_t index_count;
    uint32_t *indices; // Into the arrays below.
    uint32_t vertex_count;
    uint32_t *sources; // Each vertex's index in the mesh.
    vec3 *positions;
    uint32_t *welds; // The vertex that stands for all those of a seam that lie in the same place.
    bool closed;     // Once welded it has no open edge.
} surface;

// The part has at least one triangle. `scratch` has a word, of any value, for each of the mesh's
// vertices. False if memory ran out; free it either way.
bool surface_make(surface *made, const dio_mesh_data *mesh, dio_part part, uint32_t *scratch);
void surface_free(surface *made);
