// Aims each pixel's shadow ray at the light of its final reservoir, after spatial reuse, and its
// sky ray at a bright part of the surroundings.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/traced/named_lights.glsl"
#include "render/traced/signal.glsl"

const int NEIGHBOURS = 2;
const float NEIGHBOUR_REACH = 12.0; // In pixels.
const TracedRay NO_RAY = TracedRay(vec3(0.0), 0.0, vec3(0.0), 0);

Reservoir final_reservoir(uvec2 pixel, Site site, vec3 origin) {
    uint index = pixel_index(pixel);
    vec2 chances = traced_point(index, 2);
    Reservoir reservoir = EMPTY_RESERVOIR;
    for (int i = 0; i <= (HAS(HAS_LAMPS) ? NEIGHBOURS : 0); i++) {
        float reach = NEIGHBOUR_REACH * float(i) / NEIGHBOURS;
        ivec2 other = ivec2(pixel) + round_to_int(on_circle(chances.y + 0.382 * float(i)) * reach);
        if (i == 0 || rejection(site, load_site(TRACED.guides, other), reach,
                                depth_slope(site.normal, pixel)) == ACCEPTED) {
            reuse(reservoir, load_reservoir(TRACED.first_reservoirs, clamped_index(other)), origin,
                  site.normal, chances.x);
        }
    }
    return reservoir;
}

TracedRay shadow_ray(uvec2 pixel, Site site, vec3 origin, out vec3 light) {
    uint index = pixel_index(pixel);
    Reservoir reservoir = final_reservoir(pixel, site, origin);
    store_reservoir(TRACED.reservoirs, index, reservoir);
    light = reservoir.kept.color * (contribution_weight(reservoir) * FRAME.exposure);
    NamedLight named = named_light(reservoir.kept.choice, origin);
    return reservoir.kept.target > 0.0
               ? ray_to(named.source, named.radius, origin, traced_point(index, 3))
               : NO_RAY;
}

// Its direction is about in proportion to the light that it would bring, so the share of these rays
// that get through is the share of that light which arrives.
TracedRay sky_ray(uint index, vec3 origin, vec3 normal) {
    vec2 point = traced_point(index, 4);
    vec3 direction = space_around(normal) * cosine_direction(point);
    if (HAS(HAS_SURROUNDINGS)) {
        Reservoir reservoir = EMPTY_RESERVOIR;
        float chance = traced_point(index, 5).x;
        for (int i = 0; i < (is_still() ? 8 : 4); i++) {
            vec2 shifted = fract(point + vec2(i & 2, i & 4) * vec2(0.25, 0.125) +
                                 vec2(i & 4, i & 2) * vec2(0.0625, 0.125));
            vec3 tried = (i & 1) == 0 ? space_around(normal) * cosine_direction(shifted)
                                      : sample_surroundings(TRACED.sky_table, shifted).direction;
            float cosine = saturate(dot(normal, tried));
            float light = mean3(environment_backdrop(FRAME.environment, tried) + FRAME.ambient);
            float density = cosine * (1.0 / PI) + sky_density(TRACED.sky_table, tried);
            offer(reservoir, Proposal(0, tried, light * cosine, density), 1.0, 0, chance);
        }
        direction = reservoir.weight_sum > 0.0 ? reservoir.kept.color : direction;
    }
    return TracedRay(origin, TRACED.occlusion_radius, direction, STOPS_SURROUNDINGS);
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Site site = load_site(TRACED.guides, ivec2(pixel));
    TracedRay to_light = NO_RAY;
    TracedRay to_sky = NO_RAY;
    vec3 light = vec3(0.0);
    if (site.id != 0) {
        vec3 origin = load_vec4(TRACED.guides.origins, index).xyz;
        site.normal = unit(site.normal);
        to_light = HAS(HAS_TRACED_SHADOWS) ? shadow_ray(pixel, site, origin, light) : NO_RAY;
        to_sky = HAS(HAS_TRACED_OCCLUSION) ? sky_ray(index, origin, site.normal) : NO_RAY;
    }
    if (HAS(HAS_TRACED_SHADOWS)) {
        store_ray(TRACED.shadow_rays, index, to_light);
        store_signal(TRACED.shadows.raw, index, mat2x4(vec4(light, 0.0), vec4(light, 0.0)));
    }
    if (HAS(HAS_TRACED_OCCLUSION)) {
        store_ray(TRACED.sky_rays, index, to_sky);
    }
}
