// The light that a surface sends towards the eye: from suns, lamps and its surroundings.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "render/shaders/lobes.glsl"
#include "render/shaders/shadow.glsl"

READ_ONLY(LightList, Light at[]);
READ_ONLY(Masks, uint at[]);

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

// With the falloff of KHR_lights_punctual.
void add_lamp(inout Lighting sum, Light lamp, Surface surface, Matter matter, Lobes lobes) {
    vec3 offset = lamp.position - surface.position;
    float distance2 = dot(offset, offset);
    float window = 1.0 - square(distance2 * lamp.inverse_range_squared);
    if (window > 0.0 && is_reached(matter, offset)) {
        float nearness = inversesqrt(max(distance2, 1e-12));
        vec3 toward = offset * nearness;
        float cone = saturate(dot(toward, lamp.toward_light) * lamp.cone_scale + lamp.cone_offset);
        float visibility = HAS(HAS_LAMP_SHADOWS) ? shadow_visibility(lamp, true, surface) : 1.0;
        add_light(sum, matter, lobes, toward, lamp.color * square(window * cone * nearness),
                  visibility);
    }
}

// Where the masks of the workgroup's tile start.
uint own_tile_start(Lights lights) {
    uvec2 tile = own_block() / LIGHT_TILE;
    return (tile.y * lights.tiles_across + tile.x) * lights.words;
}

// One word of the set of lamps that may reach the tile between two slices.
uint lamp_mask(Lights lights, uint tile_start, uint nearest, uint farthest, uint word) {
    return Masks(lights.tile_masks).at[tile_start + word] &
           Masks(lights.starts_by).at[farthest * lights.words + word] &
           Masks(lights.ends_after).at[nearest * lights.words + word];
}

// The whole subgroup walks one list, so that each lamp is loaded once.
void add_lamps(inout Lighting sum, Surface surface, Matter matter, Lobes lobes) {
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
            add_lamp(sum, lamp, surface, matter, lobes);
        }
    }
}

// A rough lobe leans from the mirror direction towards the normal. Lagarde and de Rousiers, "Moving
// Frostbite to Physically Based Rendering" (2014).
vec3 lobe_direction(vec3 normal, vec3 view, float roughness) {
    float alpha = roughness * roughness;
    return mix(normal, reflect(-view, normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
}

// A brushed surface reflects as if it were bent around its grain.
vec3 reflecting_normal(Matter matter, vec3 view) {
    if (!MATTER_USES(matter, USES_ANISOTROPY)) {
        return matter.normal;
    }
    vec3 across = cross(matter.normal, matter.grain);
    vec3 bent = unit(view - across * dot(view, across));
    float bend = length(matter.factors.anisotropy) * (1.0 - matter.factors.roughness);
    return unit(mix(bent, matter.normal, square(square(1.0 - bend))));
}

// Light that neighbours of a like colour bounce into a crevice. Jimenez et al., "Practical
// Real-Time Strategies for Accurate Indirect Occlusion" (2016).
vec3 with_bounces(float visibility, vec3 albedo) {
    vec3 a = 2.0404 * albedo - 0.3324;
    vec3 b = -4.7951 * albedo + 0.6417;
    vec3 c = 2.7552 * albedo + 0.6903;
    return clamp(((a * visibility + b) * visibility + c) * visibility, visibility, 1.0);
}

// A narrow lobe near the normal is seldom blocked; a wide or low one is blocked like diffuse light.
float lobe_visibility(float visibility, float n_dot_v, float roughness) {
    return mix(visibility, 1.0 - square(1.0 - visibility), n_dot_v * (1.0 - roughness));
}

void add_surroundings(inout Lighting sum, Matter matter, Lobes lobes, float visibility) {
    Environment environment = FRAME.environment;
    Factors factors = matter.factors;
    vec3 irradiance = environment_irradiance(environment, matter.normal);
    sum.received += mean3(irradiance) * visibility;
    sum.unshadowed += mean3(irradiance);
    sum.radiance += irradiance * lobes.diffuse * with_bounces(visibility, min(lobes.diffuse, 1.0));

    vec3 direction =
        lobe_direction(reflecting_normal(matter, lobes.view), lobes.view, factors.roughness);
    sum.radiance += environment_radiance(environment, direction, factors.roughness) *
                    lobes.specular_albedo *
                    with_bounces(lobe_visibility(visibility, lobes.n_dot_v, factors.roughness),
                                 min(lobes.specular_albedo, 1.0));
    if (MATTER_USES(matter, USES_SHEEN)) {
        sum.radiance += irradiance * lobes.sheen * (lobes.sheen_albedo * visibility);
    }
    if (MATTER_USES(matter, USES_CLEARCOAT)) {
        float roughness = factors.clearcoat_roughness;
        direction = lobe_direction(matter.clearcoat_normal, lobes.view, roughness);
        sum.radiance += environment_radiance(environment, direction, roughness) *
                        lobes.coat_albedo *
                        lobe_visibility(visibility, lobes.coat_n_dot_v, roughness);
    }
}

// `openness` is the share of the surroundings that nearby geometry leaves in view.
Lighting light_surface(Surface surface, Matter matter, Lobes lobes, float openness) {
    Factors factors = matter.factors;
    float visibility = min(matter.occlusion, openness);
    float matte =
        (1.0 - factors.metallic) * (MAY_USE(USES_TRANSMISSION) ? 1.0 - factors.transmission : 1.0);
    Lighting sum;
    sum.radiance = factors.emissive * (1.0 - lobes.coat_albedo) +
                   FRAME.ambient * factors.base_color.rgb * (matte * visibility);
    sum.unshadowed = mean3(FRAME.ambient);
    sum.received = sum.unshadowed * visibility;
    if (HAS(HAS_SURROUNDINGS)) {
        add_surroundings(sum, matter, lobes, visibility);
    }
    if (HAS(HAS_SUNS)) {
        add_suns(sum, surface, matter, lobes);
    }
    if (HAS(HAS_LAMPS)) {
        add_lamps(sum, surface, matter, lobes);
    }
    return sum;
}

#endif
