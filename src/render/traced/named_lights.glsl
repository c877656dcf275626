// The lights that reservoirs choose among, named by their slots in the scene.
#ifndef NAMED_LIGHTS_GLSL
#define NAMED_LIGHTS_GLSL

#include "render/shaders/light_sampling.glsl"
#include "render/traced/guides.glsl"

// History may outweigh a frame's own candidates by this much.
const float MOST_CONFIDENCE = 8.0;

// Lights from below count a little, since a normal map or a clearcoat may catch them.
vec3 irradiance_from(LightSample source, vec3 normal) {
    return source.light * max(dot(normal, source.direction), 0.01);
}

struct NamedLight {
    LightSample source;
    float radius;
};

// A light that is gone gives none.
NamedLight named_light(uint slot, vec3 position) {
    uint index = slot < TRACED.slot_count ? Words(TRACED.light_indices).at[slot] : ~0u;
    Lights lights = FRAME.lights;
    bool is_sun = !HAS(HAS_LAMPS) || index < lights.sun_count;
    NamedLight named = NamedLight(LightSample(vec3(0.0), 0.0, vec3(0.0), 0.0, 0), 0.0);
    if (index != ~0u) {
        Light light = LightList(is_sun ? lights.suns : lights.lamps)
                          .at[is_sun ? index : index - lights.sun_count];
        named = NamedLight(sample_light(light, is_sun, position), light.radius);
    }
    return named;
}

void reuse(inout Reservoir reservoir, KeptChoice other, vec3 position, vec3 normal,
           inout float chance) {
    merge(reservoir, other, irradiance_from(named_light(other.choice, position).source, normal),
          MOST_CONFIDENCE, chance);
}

#endif
