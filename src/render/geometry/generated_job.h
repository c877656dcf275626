// What the passes that finish a generated mesh are given. Only the device knows how much of the
// mesh was written, so each has a set number of workgroups, which stride over that much.
#ifndef GENERATED_JOB_H
#define GENERATED_JOB_H

#include "portable/geometry.h"
#include "shader/runtime/interface.h"

CONSTANT(GENERATED_GROUP, 64);

STRUCT(GeneratedJob) {
    address tallies; // Dio_Tally[2]: the last run's, and that of the one before.
    address written; // Dio_Vertex[], which are zeros between runs.
    address vertices;
    address earlier_vertices;
    address own_shapes; // Shape[]: the mesh's.
    address primitives;
    address cluster_vertices;
    address shapes;
    address clusters;
    address cluster_bounds;
    vec3 low;
    vec3 high;
    uint capacity; // In vertices.
    uint part_count;
    uint is_indexed;
    uint moves_on; // The vertices that are replaced are those of the frame before.
};

// How many vertices, from the first, hold all that a run wrote.
FUNCTION uint vertices_in_use(Dio_Tally tally, uint capacity, bool is_indexed) {
    uint reach = MAX(3u * MIN(tally.triangles, capacity), tally.vertices);
    return is_indexed && reach > 0u ? capacity : MIN(reach, capacity);
}

#endif
