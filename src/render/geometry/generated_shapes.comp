// Cuts each part of a generated mesh down to the primitives in use, and bounds their clusters. Both
// rasterisers then cull and draw no others.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/geometry/generated_job.glsl"

#include "render/geometry/cluster_bounds.glsl"

BUFFER(Shapes, Shape, 8);

// Without indices, a part's clusters follow the order of its vertices.
uint clusters_in_use(address clusters, Level level, uint used) {
    uint low = job.is_indexed != 0 && used > 0 ? level.cluster_count : 0;
    for (uint high = level.cluster_count; low < high;) {
        // The bound is for lavapipe, which loads once more after the last turn.
        uint middle = min((low + high) / 2, max(level.cluster_count, 1) - 1);
        uint first = Clusters(clusters).at[level.first_cluster + middle].first_vertex;
        bool is_used = Words(job.cluster_vertices).at[first] < used;
        low = is_used ? middle + 1 : low;
        high = is_used ? high : middle;
    }
    return low;
}

Cluster cut_down(Cluster cluster, uint used) {
    while (cluster.primitive_count > 0) {
        uint last = 3 * (cluster.first_primitive + cluster.primitive_count - 1);
        Words corners = Words(job.primitives);
        if (max(corners.at[last], max(corners.at[last + 1], corners.at[last + 2])) < used) {
            break;
        }
        cluster.primitive_count--;
    }
    return cluster;
}

void shape_part(uint part) {
    Shapes own = Shapes(job.own_shapes);
    address clusters = own.at[0].clusters;
    Level level = own.at[part].levels[0];
    level.cluster_count = clusters_in_use(clusters, level, used_by_run(0));
    for (uint i = first_of_stride(); i < level.cluster_count; i += stride()) {
        uint index = level.first_cluster + i;
        Clusters(job.clusters).at[index] = cut_down(Clusters(clusters).at[index], used_by_run(0));
        bound_cluster(clusters, job.cluster_vertices, job.vertices, job.cluster_bounds, index);
    }
    if (first_of_stride() == 0) {
        Shapes cut = Shapes(job.shapes);
        cut.at[part].clusters = job.clusters;
        cut.at[part].level_count = 1;
        cut.at[part].first_primitive = own.at[part].first_primitive;
        cut.at[part].levels[0] = level;
    }
}

void main() {
    for (uint part = gl_WorkGroupID.y; part < job.part_count; part += gl_NumWorkGroups.y) {
        shape_part(min(part, job.part_count - 1));
    }
}
