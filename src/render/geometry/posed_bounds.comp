// Puts a sphere around each cluster of a posed mesh.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/geometry/cluster_bounds.glsl"
#include "render/geometry/pose_job.glsl"

void main() {
    PoseJob job;
    uint index = find_work(job);
    if (index < job.cluster_count) {
        bound_cluster(job.clusters, job.cluster_vertices, job.posed_vertices, job.posed_bounds,
                      index);
    }
}
