#include "render/geometry/poses.h"

#include <string.h>

#include "deform.comp.h"
#include "posed_bounds.comp.h"

typedef ARRAY(float) float_array;

struct pose {
    float_array morph_weights; // Without trailing zeros.
    float_array joints;
    uint32_t blend_mesh;
    float blend;
    float swell;
    box bounds;
    bool changed; // Since it was last queued.
    // What it was last queued with.
    uint64_t mesh_identity;
    uint64_t blend_identity;
    gpu_address clusters;
    posed_mesh current;
    gpu_buffer *earlier_vertices;
};

enum {
    JOINT_FLOATS = 12
};

static bool copy_floats(pose *state, float_array *to, const void *from, size_t count) {
    size_t size = count * sizeof(float);
    if (count == to->count && (count == 0 || memcmp(to->at, from, size) == 0)) {
        return true;
    }
    state->changed = true;
    if (!ARRAY_RESIZE(*to, count)) {
        return false;
    }
    if (count > 0) {
        memcpy(to->at, from, size);
    }
    return true;
}

bool pose_sync(pose **state, const scene_instance *instance) {
    size_t morph_count = instance->morph_count;
    while (morph_count > 0 && instance->morph_weights[morph_count - 1] == 0) {
        morph_count--;
    }
    float blend = instance->blend_mesh == SCENE_NONE ? 0 : instance->blend;
    if (!*state && (morph_count || instance->joint_count || blend != 0 || instance->swell != 0)) {
        *state = calloc(1, sizeof **state);
        if (!*state) {
            return false;
        }
    }
    pose *kept = *state;
    if (!kept) {
        return true;
    }
    kept->changed |= kept->blend != blend || kept->swell != instance->swell;
    kept->swell = instance->swell;
    kept->blend = blend;
    kept->blend_mesh = blend != 0 ? instance->blend_mesh : SCENE_NONE;
    kept->bounds = instance->bounds;
    return copy_floats(kept, &kept->morph_weights, instance->morph_weights, morph_count) &&
           copy_floats(kept, &kept->joints, instance->joints,
                       (size_t)JOINT_FLOATS * instance->joint_count);
}

void pose_free(gpu *device, pose *state) {
    if (state) {
        gpu_buffer_free(device, state->current.vertices.buffer);
        gpu_buffer_free(device, state->current.cluster_bounds.buffer);
        gpu_buffer_free(device, state->earlier_vertices);
        ARRAY_FREE(state->morph_weights);
        ARRAY_FREE(state->joints);
        free(state);
    }
}

static gpu_address array_address(const device_mesh *mesh, size_t offset) {
    return offset ? mesh->vertices.address + offset : 0;
}

static bool list_morphs(PoseJob *job, const pose *state, gpu *device, const device_mesh *mesh) {
    size_t count =
        mesh->data->morphs ? MIN(state->morph_weights.count, mesh->data->morph_count) : 0;
    if (count == 0) {
        return true;
    }
    gpu_scratch list = gpu_scratch_new(device, count * sizeof(ActiveMorph));
    size_t cursor = mesh->in_vertices.morphs;
    for (uint32_t target = 0; list.data && target < count; target++) {
        morph_offsets offsets = next_morph_offsets(mesh->data, target, &cursor);
        if (state->morph_weights.at[target] != 0) {
            ((ActiveMorph *)list.data)[job->morph_count++] = (ActiveMorph){
                .positions = array_address(mesh, offsets.positions),
                .normals = array_address(mesh, offsets.normals),
                .tangents = array_address(mesh, offsets.tangents),
                .weight = state->morph_weights.at[target],
            };
        }
    }
    job->morphs = list.address;
    return list.data != NULL;
}

static bool list_joints(PoseJob *job, const pose *state, gpu *device, const device_mesh *mesh) {
    if (state->joints.count == 0) {
        return true;
    }
    job->influences = array_address(mesh, mesh->in_vertices.influences);
    job->influence_sets = mesh->in_vertices.influence_sets;
    job->joint_count = (uint32_t)(state->joints.count / JOINT_FLOATS);
    job->joints = gpu_scratch_copy(device, state->joints.at, state->joints.count * sizeof(float));
    return job->joints != 0;
}

static bool enqueue(pose_queue *queue, const PoseJob *job) {
    uint32_t index = (uint32_t)queue->jobs.count;
    bool ok = ARRAY_PUSH(queue->jobs, *job);
    for (uint32_t first = 0; ok && first < job->vertex_count; first += POSE_GROUP_SIZE) {
        ok = ARRAY_PUSH(queue->vertex_groups, (PoseGroup){index, first});
    }
    for (uint32_t first = 0; ok && first < job->cluster_count; first += POSE_GROUP_SIZE) {
        ok = ARRAY_PUSH(queue->cluster_groups, (PoseGroup){index, first});
    }
    return ok;
}

static bool queue_pose(pose *state, const render_context *context, const device_mesh *mesh,
                       gpu_address vertices, const mesh_entry *blend_mesh, pose_queue *queue) {
    posed_mesh *posed = &state->current;
    PoseJob job = {
        .vertices = vertices,
        // lavapipe reads a list's first element even in a loop that runs no times.
        .morphs = mesh->vertices.address,
        .blend_vertices = blend_mesh ? blend_mesh->built->vertices.address : 0,
        .clusters = mesh->clusters.address + mesh->in_clusters.clusters,
        .cluster_vertices = mesh->clusters.address + mesh->in_clusters.vertices,
        .vertex_count = mesh->data->vertex_count,
        .cluster_count = posed->exact ? mesh->exact_cluster_count : mesh->cluster_count,
        .blend = state->blend,
        .swell = state->swell,
    };
    if (!placed_buffer_fit(context, &posed->vertices, job.vertex_count * sizeof(Vertex)) ||
        !placed_buffer_fit(context, &posed->cluster_bounds,
                           job.cluster_count * sizeof(ClusterBounds))) {
        return false;
    }
    job.posed_vertices = posed->vertices.address;
    job.posed_bounds = posed->cluster_bounds.address;
    return list_morphs(&job, state, context->device, mesh) &&
           list_joints(&job, state, context->device, mesh) && enqueue(queue, &job);
}

bool pose_prepare(pose *state, const render_context *context, const mesh_table *meshes,
                  const mesh_entry *mesh, pose_queue *queue, const posed_mesh **posed) {
    const device_mesh *built = mesh->built;
    const mesh_entry *blend_mesh = mesh_table_at(meshes, state->blend_mesh);
    if (blend_mesh && blend_mesh->built->data->vertex_count != built->data->vertex_count) {
        blend_mesh = NULL;
    }
    bool skinned = state->joints.count > 0 && built->in_vertices.influence_sets > 0;
    bool reshaped = blend_mesh || state->morph_weights.count > 0 || state->swell != 0;
    bool at_rest = !built->cluster_count || !(skinned || reshaped);
    const posed_mesh *start = *posed;
    uint64_t generation = start ? start->generation : 0;
    state->changed |= state->current.generation != generation;
    state->current.generation = generation;
    state->current.shapes = start ? start->shapes : (placed_buffer){0};
    state->current.clusters = start ? start->clusters : (placed_buffer){0};
    state->current.exact = start || reshaped;
    state->current.bounds = state->bounds;
    *posed = at_rest ? start : &state->current;

    uint64_t blend_identity = blend_mesh ? blend_mesh->identity : 0;
    bool moved = state->changed || state->mesh_identity != mesh->identity ||
                 state->blend_identity != blend_identity;
    if (at_rest || (!moved && state->clusters == built->clusters.address)) {
        state->changed = moved;
        return true;
    }
    if (moved) {
        gpu_buffer *spare = state->earlier_vertices;
        state->earlier_vertices = state->current.vertices.buffer;
        state->current.vertices.buffer = spare;
    }
    state->changed = false;
    state->mesh_identity = mesh->identity;
    state->blend_identity = blend_identity;
    state->clusters = built->clusters.address;
    return queue_pose(state, context, built, (start ? start->vertices : built->vertices).address,
                      blend_mesh, queue);
}

static bool dispatch(gpu *device, gpu_shader shader, gpu_address jobs, const PoseGroup *groups,
                     size_t count) {
    PoseArguments arguments = {
        .jobs = jobs,
        .groups = gpu_scratch_copy(device, groups, count * sizeof *groups),
        .group_count = (uint32_t)count,
    };
    if (!jobs || !arguments.groups) {
        return false;
    }
    gpu_dispatch(device, shader, &arguments, sizeof arguments,
                 MIN(arguments.group_count, POSE_GROUPS_IN_ROW),
                 divide_up(arguments.group_count, POSE_GROUPS_IN_ROW));
    gpu_barrier(device);
    return true;
}

bool pose_queue_record(pose_queue *queue, gpu *device) {
    gpu_mark(device, "deform");
    gpu_address jobs =
        gpu_scratch_copy(device, queue->jobs.at, queue->jobs.count * sizeof(PoseJob));
    bool ok = dispatch(device, GPU_SHADER(deform_comp, 0), jobs, queue->vertex_groups.at,
                       queue->vertex_groups.count) &&
              dispatch(device, GPU_SHADER(posed_bounds_comp, 0), jobs, queue->cluster_groups.at,
                       queue->cluster_groups.count);
    queue->jobs.count = queue->vertex_groups.count = queue->cluster_groups.count = 0;
    return ok;
}

void pose_queue_free(pose_queue *queue) {
    ARRAY_FREE(queue->jobs);
    ARRAY_FREE(queue->vertex_groups);
    ARRAY_FREE(queue->cluster_groups);
}
