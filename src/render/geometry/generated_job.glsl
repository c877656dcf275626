// What the passes that finish a generated mesh share.
#include "shader/runtime/memory.glsl"

#include "render/geometry/generated_job.h"
#include "render/shaders/primitive.glsl"

BUFFER(Tallies, Dio_Tally, 4);

layout(push_constant, scalar) uniform Arguments {
    GeneratedJob job;
};

// `age` is 0 for the last run, and 1 for the one before.
uint used_by_run(uint age) {
    return vertices_in_use(Tallies(job.tallies).at[age], job.capacity, job.is_indexed != 0);
}

uint first_of_stride() {
    return gl_WorkGroupID.x * GENERATED_GROUP + own_invocation();
}

uint stride() {
    return gl_NumWorkGroups.x * GENERATED_GROUP;
}
