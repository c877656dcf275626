// Traces a queue of rays with ray queries.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require
#pragma reads_textures

#include "render/rays/trace_alpha.glsl"

layout(local_size_x = 64) in;

Sample nearest_hit(TracedRay ray, uint slot) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(trace.scene),
                          ANY_HIT ? gl_RayFlagsTerminateOnFirstHitEXT : gl_RayFlagsNoneEXT,
                          ray.mask, ray.origin + trace.offset, 0.0, ray.direction, ray.limit);
    while (rayQueryProceedEXT(query)) {
        if (hit_counts(rayQueryGetIntersectionInstanceCustomIndexEXT(query, false),
                       rayQueryGetIntersectionPrimitiveIndexEXT(query, false),
                       rayQueryGetIntersectionBarycentricsEXT(query, false))) {
            rayQueryConfirmIntersectionEXT(query);
        }
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) {
        return Sample(0, 0);
    }
    cut_limit(slot, rayQueryGetIntersectionTEXT(query, true));
    return sample_of(rayQueryGetIntersectionInstanceCustomIndexEXT(query, true),
                     rayQueryGetIntersectionPrimitiveIndexEXT(query, true));
}

void main() {
    uint slot = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
    if (slot < queue_count(trace.queue)) {
        TracedRay ray = load_ray(trace.queue, slot);
        store_hit(trace.queue, trace.capacity, slot,
                  can_trace(ray) ? nearest_hit(ray, slot) : Sample(0, 0));
    }
}
