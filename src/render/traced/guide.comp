// Writes each pixel's guides, and its reservoir of this frame's candidates and the frame before's.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/shade/motion.glsl"
#include "render/traced/named_lights.glsl"

const uint LAMP_CANDIDATES = 16;

// Off the flat facet, to where a surface with its vertices' normals would curve, so that coarse
// meshes show no facets where they turn from the light. Hanika, "Hacking the Shadow Terminator"
// (2021). Rays also clear the error of the level of detail that was drawn.
vec3 ray_origin(Facet facet, Surface surface) {
    if (is_ready(facet.hit)) {
        return lifted(clear_of_ready(surface), surface.normal, TRACED.eye, 0.0);
    }
    vec3 face = unit(surface.face_normal);
    float side = dot(face, facet.area) < 0.0 ? -1.0 : 1.0;
    vec3 weights = vec3(1.0 - surface.weights.x - surface.weights.y, surface.weights);
    vec3 bulge = vec3(0.0);
    for (int i = 0; i < 3; i++) {
        vec3 normal = unit(facet.normals[0] + (i > 0 ? facet.normals[i] : vec3(0.0))) * side;
        vec3 corner = facet.positions[0] + (i > 0 ? facet.positions[i] : vec3(0.0));
        bulge += normal * (weights[i] * max(dot(corner - surface.position, normal), 0.0));
    }
    float error = 3.0 * FRAME.camera.view.detail_error * support_at(surface.depth);
    return lifted(surface.position + face * error + 0.5 * bulge, face, TRACED.eye,
                  facet_size(facet));
}

vec3 glossy_direction(Surface surface, Matter matter, vec3 view, uint index) {
    vec3 direction =
        reflect(-view, sample_lobe(matter, view, SPECULAR_LOBE, traced_point(index, 0)));
    vec3 face = unit(surface.face_normal);
    return dot(direction, face) < 0.0 ? reflect(direction, face) : direction;
}

void consider(inout Reservoir reservoir, Light light, bool is_sun, float density, vec3 position,
              vec3 normal, inout float chance) {
    vec3 color = irradiance_from(sample_light(light, is_sun, position), normal);
    offer(reservoir, Proposal(light.slot, color, color.r + color.g + color.b, density), 1.0, 0,
          chance);
}

// Every sun, and of the lamps of the subgroup's cluster every so many from a random start.
Reservoir candidates(Site site, vec3 position, inout float chance) {
    Lights lights = FRAME.lights;
    Reservoir reservoir = EMPTY_RESERVOIR;
    reservoir.confidence = 1.0;
    for (uint i = 0; i < lights.sun_count; i++) {
        consider(reservoir, LightList(lights.suns).at[i], true, 1.0, position, site.normal, chance);
    }
    if (!HAS(HAS_LAMPS)) {
        return reservoir;
    }
    LampSet lamps = lamps_near(site.depth);
    uint stride = count_lamps(lamps) / LAMP_CANDIDATES + 1;
    uint wait = hash(subgroupBroadcastFirst(floatBitsToUint(chance))) % stride;
    FOR_EACH_LAMP(walk, lamps) {
        if (wait == 0) {
            consider(reservoir, lamp_of(walk), false, 1.0 / float(stride), position, site.normal,
                     chance);
            wait = stride;
        }
        wait--;
    }
    return reservoir;
}

void fill_reservoir(uvec2 pixel, Site site, vec4 origin) {
    uint index = pixel_index(pixel);
    float chance = traced_point(index, 1).x;
    Reservoir reservoir = candidates(site, origin.xyz, chance);
    if (HAS(HAS_LAMPS) && TRACED.earlier_guides.shapes != 0) {
        ivec2 before = round_to_int(vec2(ivec2(pixel)) - site.motion);
        site.depth = origin.w;
        if (rejection(site, load_site(TRACED.earlier_guides, before), 1.5,
                      depth_slope(site.normal, pixel)) == ACCEPTED) {
            KeptChoice earlier = load_reservoir(TRACED.earlier_reservoirs, clamped_index(before));
            earlier.age++;
            earlier.count = 1.0;
            reuse(reservoir, earlier, origin.xyz, site.normal, chance);
        }
    }
    store_reservoir(TRACED.first_reservoirs, index, reservoir);
}

// In the eye space of the frame before.
vec3 position_before(Surface surface) {
    View earlier = TRACED.earlier_view;
    if (TRACED.item_history == 0) {
        return surface.position + eye_relative(FRAME.camera.view.eye_high,
                                               FRAME.camera.view.eye_low, earlier.eye_high,
                                               earlier.eye_low);
    }
    return is_ready(surface.hit)
               ? earlier_ready_position(surface.hit, surface.position, earlier)
               : earlier_position(TRACED.item_history, surface.hit, surface.weights, earlier);
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    Guides guides = TRACED.guides;
    uint index = pixel_index(pixel);
    Sample hit = load_sample(index);
    if (hit.item == 0) {
        WordPairs(guides.shapes).at[index] = 0;
        return;
    }
    Ray ray = pixel_ray(pixel);
    Facet facet = facet_of(hit);
    Surface surface = surface_on(facet, ray);
    Matter matter = matter_at(surface);
    View earlier = TRACED.earlier_view;
    vec3 before = position_before(surface);
    vec2 motion = clamp(vec2(ivec2(pixel)) + 0.5 - project(earlier, before), -3e4, 3e4);
    vec4 origin = vec4(ray_origin(facet, surface), dot(before, earlier.forward));
    PixelShape shape = PixelShape(surface.depth, surface.normal, matter.factors.roughness);
    store_pair(guides.shapes, index, pack_shape(shape));
    store_pair(guides.owners, index, uvec2(hit.item, packHalf2x16(motion)));
    store_vec4(guides.origins, index, origin);
    if (HAS(HAS_TRACED_REFLECTIONS)) {
        store_vec4(guides.directions, index,
                   vec4(glossy_direction(surface, matter, -unit(ray.direction), index), 0.0));
    }
    if (HAS(HAS_TRACED_SHADOWS)) {
        fill_reservoir(
            pixel, Site(hit.item, surface.depth, surface.normal, support_at(surface.depth), motion),
            origin);
    }
}
