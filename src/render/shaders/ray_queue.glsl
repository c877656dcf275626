// Queues of rays and their hits, as portable/rays.h lays them out.
#ifndef RAY_QUEUE_GLSL
#define RAY_QUEUE_GLSL

#include "portable/rays.h"
#include "render/shaders/words.glsl"

const uint QUEUE_HEADER_BYTES = 64;
const float ENDLESS = 1e18;

uint queue_count(address queue) {
    return Words(queue).at[0];
}

TracedRay load_ray(address queue, uint slot) {
    vec4 first = load_vec4(queue + QUEUE_HEADER_BYTES, 2 * slot);
    vec4 second = load_vec4(queue + QUEUE_HEADER_BYTES, 2 * slot + 1);
    return TracedRay(first.xyz, first.w, second.xyz, floatBitsToUint(second.w));
}

void store_ray(address queue, uint slot, TracedRay ray) {
    store_vec4(queue + QUEUE_HEADER_BYTES, 2 * slot, vec4(ray.origin, ray.limit));
    store_vec4(queue + QUEUE_HEADER_BYTES, 2 * slot + 1,
               vec4(ray.direction, uintBitsToFloat(ray.mask)));
}

address hits_of(address queue, uint capacity) {
    return queue + QUEUE_HEADER_BYTES + 32 * uint64_t(capacity);
}

Sample load_hit(address queue, uint capacity, uint slot) {
    uvec2 words = load_pair(hits_of(queue, capacity), slot);
    return Sample(words.x, words.y);
}

void store_hit(address queue, uint capacity, uint slot, Sample hit) {
    store_pair(hits_of(queue, capacity), slot, uvec2(hit.item, hit.primitive));
}

#ifdef GL_COMPUTE_SHADER
// The lanes of a subgroup get neighbouring slots, by one atomic. A card's driver sees to that
// itself, and its lanes need not meet again after a branch.
uint take_slot(address queue) {
    if (!ON_CPU) {
        return atomicAdd(Words(queue).at[0], 1);
    }
    uvec4 appending = subgroupBallot(true);
    uint rank = subgroupBallotExclusiveBitCount(appending);
    uint first = 0;
    if (rank == 0) {
        first = atomicAdd(Words(queue).at[0], subgroupBallotBitCount(appending));
    }
    return subgroupBroadcastFirst(first) + rank;
}

// Gives the ray's slot.
uint append_ray(address queue, TracedRay ray) {
    uint slot = take_slot(queue);
    store_ray(queue, slot, ray);
    return slot;
}
#endif

// Just off a surface, on the side that `face_normal` points to. `eye` is that of ray_space, and
// `size` is the length of the primitive's edges, whose rounding counts too.
vec3 lifted(vec3 position, vec3 face_normal, vec3 eye, float size) {
    vec3 magnitudes = abs(position) + abs(eye);
    return position + face_normal * (2e-6 * (magnitudes.x + magnitudes.y + magnitudes.z + size));
}

#endif
