// Instances whose vertices are not their mesh's: blended, morphed or skinned.
#pragma once

#include "base/array.h"
#include "render/geometry/mesh_table.h"
#include "render/geometry/pose_job.h"

typedef struct pose pose;

// The work for one frame's dispatches. A zeroed one is empty.
typedef struct pose_queue {
    ARRAY(PoseJob) jobs;
    ARRAY(PoseGroup) vertex_groups;
    ARRAY(PoseGroup) cluster_groups;
} pose_queue;

// What an instance is drawn with in place of its mesh's own.
typedef struct posed_mesh {
    placed_buffer vertices;       // Vertex[]
    placed_buffer cluster_bounds; // ClusterBounds[]
    box bounds;
    bool exact; // Coarse levels know nothing of its shape, so it must not use them.
    bool is_generated;
} posed_mesh;

// Copies what the instance says about its pose. *state, which starts as NULL, stays so until the
// instance has one. False if memory ran out.
bool pose_sync(pose **state, const scene_instance *instance);

// Until the next pose_sync, the pose starts from these vertices in place of its mesh's, unless 0.
bool pose_generate(pose **state, gpu_address vertices, box bounds);
void pose_free(gpu *device, pose *state);

// Queues the pose if it has changed, and sets *posed, to NULL if the mesh is at rest. The vertices
// of the pose before stay intact until the next change. False if memory ran out.
bool pose_prepare(pose *state, const render_context *context, const mesh_table *meshes,
                  const mesh_entry *mesh, pose_queue *queue, const posed_mesh **posed);

// Records the dispatches and empties the queue. The meshes must be visible to shaders by now.
bool pose_queue_record(pose_queue *queue, gpu *device);
void pose_queue_free(pose_queue *queue);
