// What the passes that pose meshes share: finding an invocation's work.
#include "render/geometry/pose_job.h"
#include "render/shaders/primitive.glsl"

layout(local_size_x = POSE_GROUP_SIZE) in;

layout(push_constant, scalar) uniform Arguments {
    PoseArguments arguments;
};

BUFFER(PoseJobs, PoseJob, 8);
BUFFER(PoseGroups, PoseGroup, 8);

// Gives the index of the invocation's vertex or cluster, which may be past the job's last.
uint find_work(out PoseJob job) {
    uint index = gl_WorkGroupID.y * POSE_GROUPS_IN_ROW + gl_WorkGroupID.x;
    PoseGroup group = PoseGroups(arguments.groups).at[min(index, arguments.group_count - 1)];
    job = PoseJobs(arguments.jobs).at[group.job];
    return index < arguments.group_count ? group.first + gl_LocalInvocationID.x : ~0u;
}
