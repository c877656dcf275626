// A sphere around a cluster whose vertices are not its mesh's own.
#include "render/shaders/primitive.glsl"

BUFFER(Clusters, Cluster, 4);
BUFFER(Spheres, ClusterBounds, 4);

void bound_cluster(address clusters, address cluster_vertices, address vertices, address bounds,
                   uint index) {
    Cluster cluster = Clusters(clusters).at[index];
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    for (uint i = 0; i < cluster.vertex_count; i++) {
        uint vertex = Words(cluster_vertices).at[cluster.first_vertex + i];
        vec3 position = load_vertex(vertices, vertex).position;
        low = min(low, position);
        high = max(high, position);
    }
    vec3 centre = (low + high) * 0.5;
    float radius = length(max(high - centre, centre - low));
    Spheres(bounds).at[index] = ClusterBounds(centre, radius, vec3(0.0), 1.0);
}
