// What the scene's lights add to baked light: the rule of palette games, in display space. It
// shares no code with the lobes, since drivers inline every call before they drop what is unused.
#ifndef BAKED_LIGHTS_GLSL
#define BAKED_LIGHTS_GLSL

#include "render/shaders/lamps.glsl"
#include "render/shaders/surface.glsl"

vec3 baked_lamp_light(Light lamp, Surface surface) {
    vec3 offset = lamp.position - surface.position;
    vec3 toward = unit(offset);
    float window = saturate(1.0 - dot(offset, offset) * lamp.inverse_range_squared);
    return lamp.color * (saturate(dot(surface.normal, toward)) * window * lamp_cone(lamp, toward));
}

vec3 baked_lamps_light(Surface surface) {
    vec3 sum = vec3(0.0);
    LampSet lamps = lamps_near(surface.depth);
    FOR_EACH_LAMP(walk, lamps) {
        sum += baked_lamp_light(lamp_of(walk), surface);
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
