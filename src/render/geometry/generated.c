#include "render/geometry/generated.h"

#include "generated_shapes.comp.h"
#include "render/geometry/generated_job.h"
#include "settle_vertices.comp.h"

enum {
    // Enough to keep a device busy, and few enough to cost nothing when they find no work.
    CPU_GROUPS = 256,
    CARD_GROUPS = 4096,
};

_Static_assert(sizeof(GeneratedJob) <= GPU_MAX_ARGUMENT_BYTES, "it is pushed");
_Static_assert(sizeof(Dio_Vertex) == sizeof(Vertex), "one size serves for both");

void generated_free(generated_mesh *state, gpu *device) {
    gpu_buffer_free(device, state->written);
    gpu_buffer_free(device, state->earlier_vertices);
    gpu_buffer_free(device, state->report);
    gpu_buffer_free(device, state->shown.vertices.buffer);
    gpu_buffer_free(device, state->shown.cluster_bounds.buffer);
    gpu_buffer_free(device, state->shown.shapes.buffer);
    gpu_buffer_free(device, state->shown.clusters.buffer);
    *state = (generated_mesh){state->slot};
}

static size_t vertex_bytes(const device_mesh *mesh) {
    return mesh->data->vertex_count * sizeof(Vertex);
}

static box box_around(const dio_mesh_data *data) {
    box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        bounds = box_include(bounds, dvec3_widen(mesh_position(data, i)));
    }
    return bounds;
}

bool generated_fit(generated_mesh *state, const render_context *context, const mesh_entry *mesh) {
    if (state->identity == mesh->identity) {
        return true;
    }
    gpu *device = context->device;
    const device_mesh *built = mesh->built;
    size_t bytes = vertex_bytes(built);
    posed_mesh *shown = &state->shown;
    generated_free(state, device);
    if (!gpu_buffer_fit(device, &state->written, bytes + 2 * sizeof(Dio_Tally),
                        GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->earlier_vertices, bytes, GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->report, sizeof(Dio_Tally), GPU_MEMORY_SHARED) ||
        !placed_buffer_fit(context, &shown->vertices, bytes) ||
        !placed_buffer_fit(context, &shown->shapes, built->part_count * sizeof(Shape)) ||
        !placed_buffer_fit(context, &shown->clusters,
                           built->exact_cluster_count * sizeof(Cluster)) ||
        !placed_buffer_fit(context, &shown->cluster_bounds,
                           built->exact_cluster_count * sizeof(ClusterBounds))) {
        return false;
    }
    memset(gpu_buffer_mapped(state->report), 0, sizeof(Dio_Tally));
    gpu_buffer_fill(device, state->written, 0, bytes + 2 * sizeof(Dio_Tally), 0);
    gpu_buffer_fill(device, shown->vertices.buffer, 0, bytes, 0);
    shown->bounds = box_around(built->data);
    shown->exact = true;
    state->identity = mesh->identity;
    return true;
}

static GeneratedJob job_for(const generated_mesh *state, const device_mesh *mesh) {
    return (GeneratedJob){
        .tallies = gpu_buffer_address(state->written) + vertex_bytes(mesh),
        .written = gpu_buffer_address(state->written),
        .vertices = state->shown.vertices.address,
        .earlier_vertices = gpu_buffer_address(state->earlier_vertices),
        .own_shapes = mesh->clusters.address,
        .primitives = mesh->clusters.address + mesh->in_clusters.primitives,
        .cluster_vertices = mesh->clusters.address + mesh->in_clusters.vertices,
        .shapes = state->shown.shapes.address,
        .clusters = state->shown.clusters.address,
        .cluster_bounds = state->shown.cluster_bounds.address,
        .low = vec3_narrow(state->shown.bounds.low),
        .high = vec3_narrow(state->shown.bounds.high),
        .capacity = mesh->data->vertex_count,
        .part_count = mesh->part_count,
        .is_indexed = mesh->data->indices != NULL,
    };
}

// For at most `count` things in each row.
static void dispatch(gpu *device, gpu_shader shader, const GeneratedJob *job, uint32_t count,
                     uint32_t rows) {
    uint32_t most = gpu_traits_of(device)->like_cpu ? CPU_GROUPS : CARD_GROUPS;
    rows = MIN(rows, most);
    gpu_barrier(device);
    gpu_dispatch(device, shader, job, sizeof *job,
                 MIN(count / GENERATED_GROUP + 1, divide_up(most, rows)), rows);
    gpu_barrier(device);
}

gpu_address generated_begin(generated_mesh *state, gpu *device, const device_mesh *mesh) {
    size_t tally = vertex_bytes(mesh);
    gpu_barrier(device);
    gpu_buffer_copy(device, state->written, tally + sizeof(Dio_Tally), state->written, tally,
                    sizeof(Dio_Tally));
    gpu_barrier(device);
    gpu_buffer_fill(device, state->written, tally, sizeof(Dio_Tally), 0);
    gpu_barrier(device);
    return gpu_buffer_address(state->written);
}

void generated_settle(generated_mesh *state, gpu *device, const device_mesh *mesh, uint64_t sync) {
    GeneratedJob job = job_for(state, mesh);
    job.moves_on = state->settled_in != sync;
    dispatch(device, GPU_SHADER(settle_vertices_comp, 0), &job, job.capacity, 1);
    gpu_buffer_copy(device, state->report, 0, state->written, vertex_bytes(mesh),
                    sizeof(Dio_Tally));
    state->settled_in = sync;
    state->clusters = 0;
}

bool generated_shape(generated_mesh *state, gpu *device, const device_mesh *mesh) {
    if (state->clusters == mesh->clusters.address || mesh->exact_cluster_count == 0) {
        return false;
    }
    GeneratedJob job = job_for(state, mesh);
    dispatch(device, GPU_SHADER(generated_shapes_comp, 0), &job, mesh->exact_cluster_count,
             mesh->part_count);
    state->clusters = mesh->clusters.address;
    return true;
}

uint32_t generated_emitted(const generated_mesh *state) {
    const volatile Dio_Tally *report = gpu_buffer_mapped(state->report);
    return report ? report->triangles : 0;
}
