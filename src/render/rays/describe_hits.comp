// Finds how far each ray of a traced queue went, and the normal where it stopped.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/rays/cast_pass.h"
#include "render/shaders/ray_queue.glsl"
#include "render/shaders/surface.glsl"

READ_ONLY(PassRef, CastPass pass);
BUFFER(CastHits, CastHit, 8);

void main() {
    CastPass pass = PassRef(own_arguments).pass;
    uint slot = gl_GlobalInvocationID.x;
    if (slot >= pass.count) {
        return;
    }
    CastHit found = CastHit(load_hit(pass.queue, pass.count, slot), vec3(0.0), 0.0);
    if (found.hit.item != 0) {
        TracedRay ray = load_ray(pass.queue, slot);
        Surface surface = surface_at(found.hit, Ray(ray.origin, ray.direction));
        found.normal = surface.normal;
        found.distance = max(dot(surface.position - ray.origin, ray.direction), 0.0);
    }
    CastHits(pass.hits).at[slot] = found;
}
