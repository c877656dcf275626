// Grouping primitives into clusters, and bounding them.
#pragma once

#include "base/array.h"
#include "portable/geometry.h"
#include "render/geometry/surface.h"

// Clusters whose offsets count from the start of this list. A zeroed one is empty.
typedef struct cluster_list {
    ARRAY(Cluster) clusters;
    ARRAY(ClusterBounds) bounds;
    ARRAY(uint32_t) vertices; // Indices into the mesh's vertices.
    ARRAY(uint32_t) corners;  // For each primitive, three bytes that index its cluster's vertices.
    vec3 low, high;           // Around all of them.
} cluster_list;

// These two fill an empty list, and are false if memory ran out.

// A range of a part's primitives, in their given order. It takes one quick pass.
bool clusters_in_order(cluster_list *list, const dio_mesh_data *mesh, dio_part part, uint32_t first,
                       uint32_t count);

// Triangles over a surface's vertices, reordered so that clusters are compact and face one way.
bool clusters_compact(cluster_list *list, const dio_mesh_data *mesh, const surface *source,
                      const uint32_t *indices, size_t index_count);

// Writes three of the mesh's vertex indices for each primitive.
void cluster_list_primitives(const cluster_list *list, uint32_t *indices);

void cluster_list_free(cluster_list *list);
