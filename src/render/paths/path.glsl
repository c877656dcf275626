// A path between two of its steps.
#ifndef PATH_GLSL
#define PATH_GLSL

#include "render/paths/wave.h"
#include "render/shaders/frame.glsl"
#include "render/shaders/random.glsl"
#include "render/shaders/ray_queue.glsl"

READ_ONLY(WaveRef, Wave wave);
#define WAVE WaveRef(own_arguments).wave

// The low bits of a path's marks count its scatterings.
const uint SCATTERINGS = 0xFF;
const uint REFLECTED = 1 << 8; // Until then it shows the backdrop, and unlit colours as they are.
const uint GUIDED = 1 << 9;    // The denoiser's guides have been written.
// It began at what a pixel shows, and has met nothing yet. Shading adds the surroundings for it.
const uint FROM_PIXEL = 1 << 10;
const uint CHANNEL_SHIFT = 11; // After dispersion, the one channel that it carries, plus 1.

struct Path {
    vec3 throughput;
    float density; // Of its last direction; 0 if no light was sampled there.
    uint pixel;
    uint marks;
    vec3 absorption; // Of the volume that it is in.
};

Path load_path(address states, uint slot) {
    vec4 first = load_vec4(states, 2 * slot);
    uvec4 second = floatBitsToUint(load_vec4(states, 2 * slot + 1));
    return Path(first.xyz, first.w, second.x, second.y,
                vec3(unpackHalf2x16(second.z), unpackHalf2x16(second.w).x));
}

void store_path(address states, uint slot, Path path) {
    vec3 absorption = min(path.absorption, 65504.0);
    store_vec4(states, 2 * slot, vec4(path.throughput, path.density));
    store_pair(states, 4 * slot + 2, uvec2(path.pixel, path.marks));
    store_pair(states, 4 * slot + 3,
               uvec2(packHalf2x16(absorption.xy), packHalf2x16(absorption.zz)));
}

uint own_slot() {
    return (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 64 + own_invocation();
}

// A wave has one path for each pixel, so nothing else adds to the same place at once.
void add_to_planes(uint index, vec4 value) {
    // Comparing keeps NaN out.
    value = mix(vec4(0.0), value, lessThan(abs(value), vec4(1e30)));
    address place = WAVE.planes + 16 * uint64_t(index);
    store_vec4(place, 0, load_vec4(place, 0) + value);
}

uint plane_index(uint plane, uint pixel) {
    return plane * WAVE.plane_size + pixel;
}

// `use` tells a step's points apart, from 0 to 3.
vec2 path_point(uint pixel, uint use) {
    return even_point(WAVE.sample_index, hash(pixel) + 4 * WAVE.step + use);
}

#endif
