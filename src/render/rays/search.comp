// Traces a queue with no acceleration structure, for the few rays that a client casts where no
// provider can. A workgroup takes one ray, and shares out the clusters of each item whose box it
// meets.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "portable/view.h"
#include "render/rays/cast_pass.h"
#include "render/rays/trace_alpha.glsl"

const uint LANES = 64;

layout(local_size_x = LANES) in;

BUFFER(Clusters, Cluster, 4);
BUFFER(Spheres, ClusterBounds, 4);
BUFFER(FactorsRef, Factors, 4);
BUFFER(SearchedScenes, SearchedScene, 4);

#define SEARCHED SearchedScenes(trace.scene).at[0]

shared float distances[LANES];
shared Sample hits[LANES];

// The lane's nearest so far.
float limit;
Sample nearest = Sample(0, 0);

bool meets_box(vec3 origin, vec3 direction, vec3 half_size) {
    vec3 slowness = 1.0 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    vec3 reach = (half_size + 1e-5 * (length(half_size) + length(origin))) * abs(slowness);
    vec3 enters = -origin * slowness - reach;
    vec3 leaves = -origin * slowness + reach;
    return max(max(enters.x, enters.y), max(enters.z, 0.0)) <=
           min(min(leaves.x, leaves.y), min(leaves.z, limit));
}

// Moller and Trumbore's test, a hair wide so that no ray slips between two triangles.
void try_triangle(Item item, Sample hit, uint first_primitive, vec3 origin, vec3 direction) {
    uvec3 indices = load_indices(item, hit.primitive);
    vec3 corner = load_vertex(item.vertices, indices.x).position;
    vec3 edge_b = load_vertex(item.vertices, indices.y).position - corner;
    vec3 edge_c = load_vertex(item.vertices, indices.z).position - corner;
    vec3 area = cross(edge_b, edge_c);
    vec3 moment = cross(origin - corner, direction);
    float slope = -dot(direction, area);
    vec3 found =
        vec3(dot(edge_c, moment), -dot(edge_b, moment), dot(origin - corner, area)) / slope;
    if (slope != 0.0 && min(min(found.x, found.y), 1.0 - found.x - found.y) >= -1e-6 &&
        found.z >= 0.0 && found.z < limit &&
        hit_counts(hit.item - 1, hit.primitive - first_primitive, found.xy)) {
        limit = found.z;
        nearest = hit;
    }
}

void try_item(uint index, TracedRay ray) {
    ItemExtent extent = Extents(trace.extents).at[index];
    if ((extent.flags & (ITEM_VISIBLE | ITEM_LINES | ITEM_POINTS)) != ITEM_VISIBLE) {
        return;
    }
    Item item = load_item(trace.items, index);
    Factors factors = FactorsRef(trace.materials + uint64_t(item.material) * MATERIAL_BYTES).at[0];
    mat3 to_item = inverse(mat3(item.axis_x, item.axis_y, item.axis_z));
    vec3 origin = to_item * (ray.origin - eye_relative(item.origin_high, item.origin_low,
                                                       SEARCHED.eye_high, SEARCHED.eye_low));
    vec3 direction = to_item * ray.direction;
    if (factors.blend == BLEND_SHADOW ||
        !meets_box(origin - extent.centre, direction, extent.half_size)) {
        return;
    }
    Shapes shape = Shapes(extent.shape);
    Level level = shape.at[0].levels[0];
    for (uint i = gl_LocalInvocationIndex; i < level.cluster_count; i += LANES) {
        ClusterBounds bounds = Spheres(extent.cluster_bounds).at[level.first_cluster + i];
        if (meets_box(origin - bounds.centre, direction, vec3(bounds.radius))) {
            Cluster cluster = Clusters(shape.at[0].clusters).at[level.first_cluster + i];
            for (uint j = 0; j < cluster.primitive_count; j++) {
                try_triangle(item, Sample(index + 1, cluster.first_primitive + j),
                             shape.at[0].first_primitive, origin, direction);
            }
        }
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    TracedRay ray = load_ray(trace.queue, gl_WorkGroupID.x);
    limit = ray.limit;
    for (uint index = 0; index < SEARCHED.item_count; index++) {
        try_item(index, ray);
    }
    distances[lane] = limit;
    hits[lane] = nearest;
    barrier();
    if (lane == 0) {
        uint best = 0;
        for (uint other = 1; other < LANES; other++) {
            best = distances[other] < distances[best] ? other : best;
        }
        store_hit(trace.queue, trace.capacity, gl_WorkGroupID.x, hits[best]);
        cut_limit(gl_WorkGroupID.x, distances[best]);
    }
}
