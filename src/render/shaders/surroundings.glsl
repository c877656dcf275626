// What a surface's lobes see of the surroundings, past the things that are near it.
#ifndef SURROUNDINGS_GLSL
#define SURROUNDINGS_GLSL

#include "render/shaders/blocked_reflection.glsl"
#include "render/shaders/lobes.glsl"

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

#endif
