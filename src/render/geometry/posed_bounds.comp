// Puts a sphere around each cluster of a posed mesh.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/geometry/pose_job.glsl"

BUFFER(Clusters, Cluster, 4);
BUFFER(PosedBounds, ClusterBounds, 4);

void main() {
    PoseJob job;
    uint index = find_work(job);
    if (index >= job.cluster_count) {
        return;
    }
    Cluster cluster = Clusters(job.clusters).at[index];
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    for (uint i = 0; i < cluster.vertex_count; i++) {
        uint vertex = Words(job.cluster_vertices).at[cluster.first_vertex + i];
        vec3 position = load_vertex(job.posed_vertices, vertex).position;
        low = min(low, position);
        high = max(high, position);
    }
    vec3 centre = (low + high) * 0.5;
    float radius = length(max(high - centre, centre - low));
    PosedBounds(job.posed_bounds).at[index] = ClusterBounds(centre, radius, vec3(0.0), 1.0);
}
