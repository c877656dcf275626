// What the scene's lights add to baked light: the rule of palette games, in display space. It
// shares no code with the lobes, since drivers inline every call before they drop what is unused.
#ifndef BAKED_LIGHTS_GLSL
#define BAKED_LIGHTS_GLSL

#include "render/shaders/lighting.glsl"

vec3 baked_lamp_light(Light lamp, Surface surface) {
    vec3 offset = lamp.position - surface.position;
    vec3 toward = unit(offset);
    float cone = saturate(dot(toward, lamp.toward_light) * lamp.cone_scale + lamp.cone_offset);
    float window = saturate(1.0 - dot(offset, offset) * lamp.inverse_range_squared);
    return lamp.color * (saturate(dot(surface.normal, toward)) * window * cone);
}

vec3 baked_lamps_light(Surface surface) {
    vec3 sum = vec3(0.0);
    Lights lights = FRAME.lights;
    uint slice = light_slice(surface.depth, lights.slice_start, lights.slice_scale);
    uint nearest = subgroupMin(slice) % LIGHT_SLICES;
    uint farthest = subgroupMax(slice) % LIGHT_SLICES;
    uint tile_start = own_tile_start(lights);
    uint end = Masks(lights.word_spans).at[2 * farthest + 1];
    for (uint word = Masks(lights.word_spans).at[2 * nearest]; word < end; word++) {
        uint mask = lamp_mask(lights, tile_start, nearest, farthest, word);
        for (; mask != 0; mask &= mask - 1) {
            Light lamp = LightList(lights.lamps).at[32 * word + (findLSB(mask) & 31)];
            sum += baked_lamp_light(lamp, surface);
        }
    }
    return sum;
}

vec3 added_baked_light(Surface surface) {
    vec3 sum = HAS(HAS_LAMPS) ? baked_lamps_light(surface) : vec3(0.0);
    for (uint i = 0; HAS(HAS_SUNS) && i < FRAME.lights.sun_count; i++) {
        Light sun = LightList(FRAME.lights.suns).at[i];
        sum += sun.color * saturate(dot(surface.normal, sun.toward_light));
    }
    return sum;
}

#endif
