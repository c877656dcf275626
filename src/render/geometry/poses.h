// Instances whose vertices are not their mesh's: blended, morphed or skinned.
#pragma once

#include "base/array.h"
#include "render/geometry/mesh_table.h"
#include "render/geometry/pose_job.h"
#include "render/geometry/posed_mesh.h"

typedef struct pose pose;

// The work for one frame's dispatches. A zeroed one is empty.
typedef struct pose_queue {
    ARRAY(PoseJob) jobs;
    ARRAY(PoseGroup) vertex_groups;
    ARRAY(PoseGroup) cluster_groups;
} pose_queue;

// Copies what the instance says about its pose. *state, which starts as NULL, stays so until the
// instance has one. False if memory ran out.
bool pose_sync(pose **state, const scene_instance *instance);

void pose_free(gpu *device, pose *state);

// *posed is the generated mesh that the pose starts from, or NULL, and becomes the pose unless the
// mesh is at rest. The pose is queued if it has changed, and the vertices of the one before stay
// intact until the next change. False if memory ran out.
bool pose_prepare(pose *state, const render_context *context, const mesh_table *meshes,
                  const mesh_entry *mesh, pose_queue *queue, const posed_mesh **posed);

// Records the dispatches and empties the queue. The meshes must be visible to shaders by now.
bool pose_queue_record(pose_queue *queue, gpu *device);
void pose_queue_free(pose_queue *queue);
