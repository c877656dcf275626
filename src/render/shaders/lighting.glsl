// The light that a surface sends towards the eye: from suns, lamps and its surroundings.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "render/shaders/lamps.glsl"
#include "render/shaders/shadow.glsl"
#include "render/shaders/surroundings.glsl"

struct Lighting {
    vec3 radiance;
    // For shadow catchers: what a white matte surface receives, and what it would in the open.
    float received;
    float unshadowed;
};

bool is_reached(Matter matter, vec3 toward_light) {
    return dot(matter.normal, toward_light) > 0.0 ||
           MATTER_USES(matter, USES_TRANSMISSION | USES_CLEARCOAT);
}

void add_light(inout Lighting sum, Matter matter, Lobes lobes, vec3 toward_light, vec3 irradiance,
               float visibility) {
    sum.radiance += scatter(matter, lobes, toward_light) * irradiance * visibility;
    float open = mean3(irradiance) * saturate(dot(matter.normal, toward_light)) * (1.0 / PI);
    sum.received += open * visibility;
    sum.unshadowed += open;
}

void add_suns(inout Lighting sum, Surface surface, Matter matter, Lobes lobes) {
    for (uint i = 0; i < FRAME.lights.sun_count; i++) {
        Light sun = LightList(FRAME.lights.suns).at[i];
        if (is_reached(matter, sun.toward_light)) {
            float visibility = HAS(HAS_SUN_SHADOWS) ? shadow_visibility(sun, false, surface) : 1.0;
            add_light(sum, matter, lobes, sun.toward_light, sun.color, visibility);
        }
    }
}

void add_lamp(inout Lighting sum, Light lamp, Surface surface, Matter matter, Lobes lobes) {
    vec3 offset = lamp.position - surface.position;
    float distance2 = max(dot(offset, offset), 1e-12);
    if (lamp_window(lamp, distance2) > 0.0 && is_reached(matter, offset)) {
        vec3 toward = offset * inversesqrt(distance2);
        float visibility = HAS(HAS_LAMP_SHADOWS) ? shadow_visibility(lamp, true, surface) : 1.0;
        add_light(sum, matter, lobes, toward, lamp.color * lamp_falloff(lamp, toward, distance2),
                  visibility);
    }
}

void add_lamps(inout Lighting sum, Surface surface, Matter matter, Lobes lobes) {
    LampSet lamps = lamps_near(surface.depth);
    FOR_EACH_LAMP(walk, lamps) {
        add_lamp(sum, lamp_of(walk), surface, matter, lobes);
    }
}

void add_surroundings(inout Lighting sum, Surface surface, Matter matter, Lobes lobes,
                      Openness openness) {
    Factors factors = matter.factors;
    float visibility = min(matter.occlusion, openness.visibility);
    vec3 facing = matter.normal;
    if (MAY_USE(USES_SURFACE_MAPS)) {
        // A normal map turns part of the hemisphere into the surface itself, and the rest leans up.
        matter.occlusion *= 0.5 + 0.5 * dot(matter.normal, surface.normal);
        facing += 0.3 * surface.normal;
    }
    vec3 irradiance = environment_irradiance(FRAME.environment, facing);
    sum.received += mean3(irradiance) * visibility;
    sum.unshadowed += mean3(irradiance);
    vec3 albedo = min(lobes.diffuse, 1.0);
    vec3 reaching = knows_bounces()
                        ? min(with_bounces(matter.occlusion, albedo), openness.visibility)
                        : with_bounces(min(matter.occlusion, openness.visibility), albedo);
    sum.radiance += irradiance * lobes.diffuse * reaching;

    Reflection base = reflection_of(surface, matter.normal, lobes.view, factors.roughness);
    if (MATTER_USES(matter, USES_ANISOTROPY)) {
        base.distant = brushed_radiance(matter, lobes);
    }
    sum.radiance +=
        lobes.specular_albedo * reflected_light(surface, matter, openness, base, irradiance);
    if (MATTER_USES(matter, USES_SHEEN)) {
        sum.radiance += irradiance * lobes.sheen * (lobes.sheen_albedo * visibility);
    }
    if (MATTER_USES(matter, USES_CLEARCOAT)) {
        Reflection coat = reflection_of(surface, matter.clearcoat_normal, lobes.view,
                                        factors.clearcoat_roughness);
        sum.radiance +=
            lobes.coat_albedo * reflected_light(surface, matter, openness, coat, irradiance);
    }
}

Lighting light_surface(Surface surface, Matter matter, Lobes lobes, Openness openness) {
    Factors factors = matter.factors;
    float visibility = min(matter.occlusion, openness.visibility);
    float matte =
        (1.0 - factors.metallic) * (MAY_USE(USES_TRANSMISSION) ? 1.0 - factors.transmission : 1.0);
    Lighting sum;
    sum.radiance = factors.emissive * (1.0 - lobes.coat_albedo) +
                   FRAME.ambient * factors.base_color.rgb * (matte * visibility);
    if (knows_bounces()) {
        sum.radiance += lobes.diffuse * openness.bounced * (matter.occlusion / FRAME.exposure);
    }
    sum.unshadowed = mean3(FRAME.ambient);
    sum.received = sum.unshadowed * visibility;
    if (HAS(HAS_SURROUNDINGS)) {
        add_surroundings(sum, surface, matter, lobes, openness);
    }
    if (HAS(HAS_TRACED_REFLECTIONS)) {
        sum.radiance +=
            (lobes.specular_albedo + lobes.coat_albedo) * openness.reflected.rgb / FRAME.exposure;
    }
    Lighting direct = Lighting(vec3(0.0), 0.0, 0.0);
    if (HAS(HAS_SUNS)) {
        add_suns(direct, surface, matter, lobes);
    }
    if (HAS(HAS_LAMPS)) {
        add_lamps(direct, surface, matter, lobes);
    }
    sum.radiance += direct.radiance * openness.lit;
    sum.received += direct.received * mean3(openness.lit);
    sum.unshadowed += direct.unshadowed;
    return sum;
}

#endif
