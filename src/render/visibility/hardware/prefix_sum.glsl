// A prefix sum of cluster counts across a workgroup (Hillis and Steele), for any subgroup size.
#ifndef PREFIX_SUM_GLSL
#define PREFIX_SUM_GLSL

#include "render/visibility/hardware/work.h"

shared uint partial_sums[WORK_GROUP];

// Sums stop at the most that can be numbered, so they never wrap.
uint add_clusters(uint a, uint b) {
    return min(a + b, MOST_VIEW_CLUSTERS);
}

// The sum of `count` over this invocation and those before it. Every invocation must call it.
uint inclusive_sum(uint count) {
    uint lane = gl_LocalInvocationIndex;
    uint sum = add_clusters(count, 0);
    for (uint reach = 1; reach < WORK_GROUP; reach *= 2) {
        partial_sums[lane] = sum;
        barrier();
        sum = add_clusters(sum, lane >= reach ? partial_sums[lane - reach] : 0);
        barrier();
    }
    return sum;
}

#endif
