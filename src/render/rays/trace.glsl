// What tracing with queries and tracing with a pipeline share.
#ifndef TRACE_GLSL
#define TRACE_GLSL

#include "render/rays/device_trace.h"
#include "render/shaders/ray_queue.glsl"

layout(constant_id = 0) const bool ANY_HIT = false;
layout(constant_id = 1) const bool CUTS_LIMITS = false;

layout(push_constant, scalar) uniform Arguments {
    DeviceTrace trace;
};

BUFFER(Extents, ItemExtent, 8);
BUFFER(Shapes, Shape, 8);

// Shapes are built from a part's own triangles.
Sample sample_of(uint item, uint triangle) {
    return Sample(item + 1,
                  Shapes(Extents(trace.extents).at[item].shape).at[0].first_primitive + triangle);
}

void cut_limit(uint slot, float distance) {
    if (CUTS_LIMITS) {
        Floats(trace.queue + QUEUE_HEADER_BYTES + 32 * uint64_t(slot)).at[3] = distance;
    }
}

// A device may do anything with a ray that is not finite.
bool can_trace(TracedRay ray) {
    return ray.limit > 0.0 &&
           dot(ray.origin, ray.origin) + dot(ray.direction, ray.direction) < 1e34;
}

#endif
