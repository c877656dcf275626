// The one step of tracing: rays in, hits out. A hit is a Sample, whose item is 0 for a miss.
#ifndef PORTABLE_RAYS_H
#define PORTABLE_RAYS_H

#include "portable/geometry.h"
#include "portable/material.h"
#include "portable/visibility.h"

// What an item stops. A ray meets the items that have any bit of its mask, from either side.
CONSTANT(STOPS_SIGHT, 1);
CONSTANT(STOPS_BOUNCES, 2);      // All but shadow catchers.
CONSTANT(STOPS_LAMPLIGHT, 4);    // Those that cast shadows.
CONSTANT(STOPS_SURROUNDINGS, 8); // Those, and glass.

FUNCTION uint rays_stopped_by(uint blend, uint uses, bool casts_shadow) {
    uint shades = casts_shadow ? STOPS_LAMPLIGHT | STOPS_SURROUNDINGS : 0u;
    uint glass = (uses & USES_TRANSMISSION) != 0u ? STOPS_SURROUNDINGS : 0u;
    return STOPS_SIGHT | (blend == BLEND_SHADOW ? 0u : STOPS_BOUNCES | shades | glass);
}

STRUCT(TracedRay) {
    vec3 origin; // In eye space.
    float limit; // In lengths of the direction.
    vec3 direction;
    uint mask;
};

// The start of a queue's buffer. Its rays follow, and after room for all of them, their hits.
STRUCT(RayQueueHeader) {
    uint count;
    uint unused[15];
};

// Whether an item's hits take the alpha test. See-through surfaces stop a ray that looks for the
// nearest hit, so that shading can decide what lies behind them.
FUNCTION bool ray_takes_alpha_test(uint item_flags, bool any_hit) {
    return (item_flags & (any_hit ? ITEM_MASKED | ITEM_SEE_THROUGH : ITEM_MASKED)) != 0;
}

#endif
