#include "render/geometry/clusters.h"

#include <meshoptimizer.h>
#include <string.h>

#include "render/geometry/meshopt_guard.h"
#include "render/geometry/topology.h"
#include "render/geometry/vertices.h"

// How much meshoptimizer favours clusters that face one way over clusters that are round.
#define CONE_WEIGHT 0.5f

// A cone whose widest normal is nearly square to its axis would hardly ever cull.
#define LEAST_CONE_COSINE 0.1f

typedef struct open_cluster {
    uint32_t vertex_count;
    uint32_t primitive_count;
    uint32_t vertices[CLUSTER_VERTICES];
    uint32_t corners[CLUSTER_PRIMITIVES];
} open_cluster;

static void fit_cone(ClusterBounds *bounds, const open_cluster *cluster, const vec3 *positions) {
    vec3 normals[CLUSTER_PRIMITIVES];
    uint32_t count = 0;
    vec3 sum = {0};
    for (uint32_t i = 0; i < cluster->primitive_count; i++) {
        uint32_t corners = cluster->corners[i];
        vec3 a = positions[corners & 0xFF];
        vec3 normal = vec3_cross(vec3_sub(positions[corners >> 8 & 0xFF], a),
                                 vec3_sub(positions[corners >> 16], a));
        float square = vec3_dot(normal, normal);
        if (!(square < INFINITY)) {
            return;
        }
        if (square > 1e-16f) { // What is thinner than a float can tell has no side.
            normals[count] = vec3_scale(normal, 1 / sqrtf(square));
            sum = vec3_add(sum, normals[count++]);
        }
    }
    vec3 axis = vec3_normalize(sum);
    float least = count ? 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        least = MIN(least, vec3_dot(normals[i], axis));
    }
    if (least > LEAST_CONE_COSINE) {
        bounds->cone_axis = axis;
        bounds->cone_cutoff = sqrtf(1 - least * least + 1e-6f);
    }
}

// Also widens the list's box.
static ClusterBounds bound_cluster(cluster_list *list, const dio_mesh_data *mesh,
                                   const open_cluster *cluster) {
    vec3 positions[CLUSTER_VERTICES];
    vec3 low = mesh_position(mesh, cluster->vertices[0]);
    vec3 high = low;
    for (uint32_t i = 0; i < cluster->vertex_count; i++) {
        positions[i] = mesh_position(mesh, cluster->vertices[i]);
        low = vec3_min(low, positions[i]);
        high = vec3_max(high, positions[i]);
    }
    list->low = list->clusters.count ? vec3_min(list->low, low) : low;
    list->high = list->clusters.count ? vec3_max(list->high, high) : high;

    // Measured in the cluster's own size, no square overflows or vanishes.
    vec3 centre = vec3_add(vec3_scale(low, 0.5f), vec3_scale(high, 0.5f));
    vec3 reach = vec3_sub(high, centre);
    float unit = MAX(MAX(reach.x, reach.y), MAX(reach.z, 1e-30f));
    float farthest = 0;
    for (uint32_t i = 0; i < cluster->vertex_count; i++) {
        positions[i] = vec3_scale(vec3_sub(positions[i], centre), 1 / unit);
        farthest = MAX(farthest, vec3_dot(positions[i], positions[i]));
    }
    ClusterBounds bounds = {.centre = centre, .radius = sqrtf(farthest) * unit, .cone_cutoff = 1};
    fit_cone(&bounds, cluster, positions);
    return bounds;
}

static bool add_cluster(cluster_list *list, const dio_mesh_data *mesh, const open_cluster *open) {
    Cluster cluster = {
        .first_primitive = (uint32_t)list->corners.count,
        .first_vertex = (uint32_t)list->vertices.count,
        .primitive_count = open->primitive_count,
        .vertex_count = open->vertex_count,
    };
    ClusterBounds bounds = bound_cluster(list, mesh, open);
    if (!ARRAY_RESIZE(list->corners, (size_t)cluster.first_primitive + open->primitive_count) ||
        !ARRAY_RESIZE(list->vertices, (size_t)cluster.first_vertex + open->vertex_count) ||
        !ARRAY_PUSH(list->bounds, bounds) || !ARRAY_PUSH(list->clusters, cluster)) {
        return false;
    }
    memcpy(list->corners.at + cluster.first_primitive, open->corners,
           open->primitive_count * sizeof(uint32_t));
    memcpy(list->vertices.at + cluster.first_vertex, open->vertices,
           open->vertex_count * sizeof(uint32_t));
    return true;
}

enum {
    GUESS_BITS = 10,
    PRIMITIVES_AT_ONCE = 128,
};

// `guesses` remembers, by a hash, where vertices were put. A clash only lists a vertex twice.
static uint32_t place_vertex(open_cluster *cluster, uint8_t *guesses, uint32_t vertex) {
    uint8_t *guess = &guesses[vertex * 0x9E3779B1U >> (32 - GUESS_BITS)];
    if (*guess >= cluster->vertex_count || cluster->vertices[*guess] != vertex) {
        *guess = (uint8_t)cluster->vertex_count;
        cluster->vertices[cluster->vertex_count++] = vertex;
    }
    return *guess;
}

bool clusters_in_order(cluster_list *list, const dio_mesh_data *mesh, dio_part part, uint32_t first,
                       uint32_t count) {
    open_cluster cluster = {0};
    uint8_t guesses[1 << GUESS_BITS] = {0};
    uint32_t indices[PRIMITIVES_AT_ONCE][3];
    for (uint32_t i = 0; i < count; i++) {
        if (i % PRIMITIVES_AT_ONCE == 0) {
            part_primitives(mesh, part, first + i, MIN(count - i, PRIMITIVES_AT_ONCE),
                            (uint32_t *)indices);
        }
        uint32_t corners = 0;
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = indices[i % PRIMITIVES_AT_ONCE][corner];
            corners |= place_vertex(&cluster, guesses, vertex) << 8 * corner;
        }
        cluster.corners[cluster.primitive_count++] = corners;
        if (i + 1 == count || cluster.primitive_count == CLUSTER_PRIMITIVES ||
            cluster.vertex_count + 3 > CLUSTER_VERTICES) {
            if (!add_cluster(list, mesh, &cluster)) {
                return false;
            }
            cluster.vertex_count = cluster.primitive_count = 0;
        }
    }
    return true;
}

typedef struct meshlet_job {
    const surface *source;
    const uint32_t *indices;
    size_t index_count;
    struct meshopt_Meshlet *meshlets;
    uint32_t *vertices;
    uint8_t *corners;
    size_t count;
} meshlet_job;

static void build_meshlets(void *context) {
    meshlet_job *job = context;
    job->count = meshopt_buildMeshlets(job->meshlets, job->vertices, job->corners, job->indices,
                                       job->index_count, &job->source->positions->x,
                                       job->source->vertex_count, sizeof(vec3), CLUSTER_VERTICES,
                                       CLUSTER_PRIMITIVES, CONE_WEIGHT);
}

bool clusters_compact(cluster_list *list, const dio_mesh_data *mesh, const surface *source,
                      const uint32_t *indices, size_t index_count) {
    size_t most = meshopt_buildMeshletsBound(index_count, CLUSTER_VERTICES, CLUSTER_PRIMITIVES);
    meshlet_job job = {source,
                       indices,
                       index_count,
                       .meshlets = malloc(most * sizeof *job.meshlets),
                       .vertices = malloc(most * CLUSTER_VERTICES * sizeof *job.vertices),
                       .corners = malloc(most * CLUSTER_PRIMITIVES * 3)};
    bool ok = job.meshlets && job.vertices && job.corners && meshopt_guarded(build_meshlets, &job);
    for (size_t i = 0; ok && i < job.count; i++) {
        struct meshopt_Meshlet meshlet = job.meshlets[i];
        open_cluster cluster = {meshlet.vertex_count, meshlet.triangle_count};
        for (uint32_t j = 0; j < cluster.vertex_count; j++) {
            cluster.vertices[j] = source->sources[job.vertices[meshlet.vertex_offset + j]];
        }
        for (size_t j = 0; j < cluster.primitive_count; j++) {
            memcpy(&cluster.corners[j], job.corners + meshlet.triangle_offset + 3 * j, 3);
        }
        ok = add_cluster(list, mesh, &cluster);
    }
    free(job.meshlets);
    free(job.vertices);
    free(job.corners);
    return ok;
}

void cluster_list_primitives(const cluster_list *list, uint32_t *indices) {
    for (size_t i = 0; i < list->clusters.count; i++) {
        Cluster cluster = list->clusters.at[i];
        const uint32_t *vertices = list->vertices.at + cluster.first_vertex;
        for (uint32_t j = 0; j < cluster.primitive_count; j++) {
            uint32_t corners = list->corners.at[cluster.first_primitive + j];
            *indices++ = vertices[corners & 0xFF];
            *indices++ = vertices[corners >> 8 & 0xFF];
            *indices++ = vertices[corners >> 16];
        }
    }
}

void cluster_list_free(cluster_list *list) {
    ARRAY_FREE(list->clusters);
    ARRAY_FREE(list->bounds);
    ARRAY_FREE(list->vertices);
    ARRAY_FREE(list->corners);
}
