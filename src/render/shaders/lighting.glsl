// The light that a surface sends towards the eye: from suns, lamps and its surroundings.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL

#include "render/shaders/blocked_reflection.glsl"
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
float lamp_window(Light lamp, float distance2) {
    return 1.0 - square(distance2 * lamp.inverse_range_squared);
}

float lamp_falloff(Light lamp, vec3 toward, float distance2) {
    float cone = saturate(dot(toward, lamp.toward_light) * lamp.cone_scale + lamp.cone_offset);
    return square(max(lamp_window(lamp, distance2), 0.0) * cone * inversesqrt(distance2));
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
// Frostbite to Physically Based Rendering" (2014). The last factor is fitted to GGX's integral over
// random surroundings: a low view leans further.
vec3 lobe_direction(vec3 normal, vec3 view, float n_dot_v, float roughness) {
    float alpha = roughness * roughness;
    float mirrored =
        (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha) * (1.0 + alpha * (1.3 * n_dot_v - 0.75));
    return mix(normal, reflect(-view, normal), min(mirrored, 1.0));
}

// The surroundings are filtered for a head-on view and without masking. From the same fit. The
// roughest lobes are wider than any level, and have some of the light from all around mixed in.
vec3 lobe_radiance(vec3 direction, float n_dot_v, float roughness) {
    float alpha = roughness * roughness;
    float filtered = min(roughness * (0.85 + 0.15 * n_dot_v + 0.3 * alpha), 1.0);
    return mix(environment_radiance(FRAME.environment, direction, filtered), FRAME.environment.mean,
               alpha * alpha * alpha * (0.25 - 0.17 * n_dot_v));
}

// A lobe that is stretched along the grain, as a row of round ones. Their normals lean by the
// slopes that part GGX's distribution into equal shares. Frames that are averaged share out the
// slopes, so each can be sharper.
vec3 brushed_radiance(Matter matter, Lobes lobes) {
    const int TAPS = 8;
    vec2 alphas = anisotropic_alphas(matter.factors);
    float stretch = sqrt(max(square(alphas.x) - square(alphas.y), 0.0));
    float roughness = sqrt(max(alphas.y, 0.25 * square(FRAME.texture_sharpness) * stretch));
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        float share = 1.9 * ((float(i) + FRAME.phase) / float(TAPS) - 0.5);
        float slope = stretch * share * inversesqrt(1.0 - share * share);
        vec3 normal = unit(matter.normal + matter.grain * slope);
        float n_dot_v = view_cosine(normal, lobes.view);
        vec3 direction = lobe_direction(normal, lobes.view, n_dot_v, roughness);
        float weight = n_dot_v * clamp(4.0 * dot(direction, matter.normal), 1e-3, 1.0);
        sum += vec4(lobe_radiance(direction, n_dot_v, roughness), 1.0) * weight;
    }
    return sum.rgb / sum.a;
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

// Whether the light that nearby things bounce has been gathered. Otherwise it is guessed.
bool knows_bounces() {
    return HAS(HAS_TRACED_BOUNCES) || (HAS(HAS_OCCLUSION) && FRAME.occlusion.lit_before != 0);
}

// A glossy lobe's cone, and the light that it would see in the open.
struct Reflection {
    vec3 direction;
    float n_dot_v;
    float roughness;
    vec3 distant;
    float sunken; // How much of it a normal map turns into the surface, to be mirrored off that.
};

Reflection reflection_of(Surface surface, vec3 normal, vec3 view, float roughness) {
    float n_dot_v = view_cosine(normal, view);
    vec3 direction = lobe_direction(normal, view, n_dot_v, roughness);
    float below = 0.0;
    if (MAY_USE(USES_SURFACE_MAPS | USES_RARE_MAPS)) {
        below = max(-dot(direction, surface.normal), 0.0);
        direction += surface.normal * (2.0 * below);
    }
    return Reflection(direction, n_dot_v, roughness, lobe_radiance(direction, n_dot_v, roughness),
                      saturate(8.0 * below));
}

// What a lobe sees past the things near it, and on them. `irradiance` is the surface's own.
vec3 reflected_light(Surface surface, Matter matter, Openness openness, Reflection lobe,
                     vec3 irradiance) {
    // Unless their light is known, things in the way are taken to be like this one, in its shade.
    Factors factors = matter.factors;
    vec3 alike = min(factors.base_color.rgb, 1.0) * mix(irradiance, lobe.distant, factors.metallic);
    vec3 guess = alike * (0.5 * min(matter.occlusion, openness.visibility) + 0.25);
    float mapped = lobe_visibility(matter.occlusion, lobe.n_dot_v, lobe.roughness);
    vec3 in_view = mix(guess, mix(lobe.distant, alike, lobe.sunken), mapped);
    if (HAS(HAS_TRACED_REFLECTIONS)) {
        // A rough lobe's ray is blind to where the surroundings are bright, and the sky ray is not.
        float width = HAS(HAS_TRACED_OCCLUSION) ? smoothstep(0.4, 0.9, lobe.roughness) : 0.0;
        return lobe.distant * mix(openness.reflected.a, openness.visibility, width);
    }
    if (!HAS(HAS_OCCLUSION | HAS_TRACED_OCCLUSION)) {
        return in_view;
    }
    float hidden = 1.0 - openness.visibility;
    vec3 bounced = knows_bounces() ? openness.bounced * (mapped / FRAME.exposure) : guess * hidden;
    vec3 wide = in_view * openness.visibility + bounced;
    float narrowness = saturate((ROUGHEST_FOLLOWED - lobe.roughness) * 2.0);
    if (!HAS(HAS_OCCLUSION) || narrowness == 0.0) {
        return wide;
    }
    vec3 direction = unit(lobe.direction);
    Blocker blocker = follow_reflection(surface, direction, lobe.roughness);
    vec3 nearby = guess;
    if (knows_bounces() && blocker.share > 0.0) {
        // One texel would be too sharp for a rough lobe, which takes the mean of all that is near.
        nearby = mix(blocker_light(blocker, direction), (bounced + 0.03 * guess) / (hidden + 0.03),
                     saturate(2.0 * lobe.roughness - 0.2));
    }
    return mix(wide, mix(in_view, nearby, blocker.share), narrowness);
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
