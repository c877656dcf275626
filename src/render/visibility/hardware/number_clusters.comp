// Turns each workgroup's count of clusters into a running total, and starts the view's counts. It
// runs as one workgroup, whose invocations each take a stretch of the totals.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/prefix_sum.glsl"
#include "render/visibility/hardware/work.glsl"

layout(local_size_x = WORK_GROUP) in;

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint stretch = (item_group_count() + WORK_GROUP - 1) / WORK_GROUP;
    uint first = lane * stretch;
    uint end = min(first + stretch, item_group_count());
    Numbers ends = Numbers(WORK.group_ends);
    uint own = 0;
    for (uint group = first; group < end; group++) {
        own = add_clusters(own, ends.at[group]);
    }
    uint total = inclusive_sum(own);
    partial_sums[lane] = total;
    barrier();
    uint running = lane > 0 ? partial_sums[lane - 1] : 0;
    for (uint group = first; group < end; group++) {
        running = add_clusters(running, ends.at[group]);
        ends.at[group] = running;
    }

    if (lane < DRAWS) {
        bool small = lane % CLUSTER_SIZES != 0;
        uint primitives = small ? SMALL_CLUSTER_PRIMITIVES : CLUSTER_PRIMITIVES;
        COUNTS.draws[lane] = DrawCounts(3 * primitives, 0, 0, 0);
    }
    if (lane == WORK_GROUP - 1) {
        COUNTS.clusters = total;
        COUNTS.fragments = 0;
        COUNTS.cluster_groups =
            uint[](min((total + WORK_GROUP - 1) / WORK_GROUP, MOST_GROUPS), 1, 1);
    }
}
