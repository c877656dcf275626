// Whether a fragment of a masked or see-through item is there. Such items share a draw whether
// they have one side or two, so facing is tested here too.
#ifndef HARDWARE_COVERAGE_GLSL
#define HARDWARE_COVERAGE_GLSL

#include "portable/culling.h"
#include "render/shaders/alpha_test.glsl"
#include "render/visibility/hardware/fragment.glsl"

// `slopes` are the derivatives of the weights, which must be taken before any branch.
bool is_covered(Sample hit, mat2 slopes) {
    uint flags = WorkExtents(WORK.extents).at[hit.item - 1].flags;
    bool for_shadow = WORK.for_shadow != 0;
    if (!gl_FrontFacing && item_is_one_sided(flags, for_shadow)) {
        return false;
    }
    return (!for_shadow && (flags & ITEM_MASKED) == 0) ||
           passes_alpha_test(WORK.materials, WorkItems(WORK.items).at[hit.item - 1], hit.primitive,
                             weights, slopes[0], slopes[1]);
}

mat2 weight_slopes() {
    return mat2(dFdx(weights), dFdy(weights));
}

#endif
