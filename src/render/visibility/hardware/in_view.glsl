// Whether something may show: within the area that is drawn, and in front of the depth pyramid.
#ifndef IN_VIEW_GLSL
#define IN_VIEW_GLSL

#include "portable/culling.h"
#include "render/visibility/hardware/work.glsl"

bool is_in_area(ScreenBounds bounds) {
    return bounds.visible != 0 && all(lessThanEqual(bounds.low, WORK.area_high)) &&
           all(greaterThanEqual(bounds.high, WORK.area_low));
}

// Strictly behind, since what ties with a surface may win over it.
bool is_behind_pyramid(View view, ScreenBounds bounds) {
    uvec2 size = uvec2(view.width, view.height);
    uvec2 low = min(uvec2(bounds.low), size - 1);
    uvec2 high = min(uvec2(bounds.high), size - 1);
    uint start = 0;
    for (;;) {
        size = uvec2(pyramid_reduce(size.x), pyramid_reduce(size.y));
        low >>= PYRAMID_SHIFT;
        high >>= PYRAMID_SHIFT;
        if (all(lessThan(high, low + PYRAMID_FAN))) {
            break;
        }
        start += size.x * size.y;
    }
    // An orthographic depth near 0 is a difference of large terms, so its error is not relative.
    float nearest = bounds.nearest + (view.orthographic != 0 ? 1e-6 : 0.0);
    for (uint y = low.y; y <= high.y; y++) {
        for (uint x = low.x; x <= high.x; x++) {
            if (!(nearest < Depths(WORK.pyramid).at[start + y * size.x + x])) {
                return false;
            }
        }
    }
    return true;
}

#endif
