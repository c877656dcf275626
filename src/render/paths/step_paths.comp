// One step of each path: shades what its ray hit, and queues a shadow ray and its next ray.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/paths/direct.glsl"
#include "render/shaders/shade.glsl"

READ_ONLY(Extents, ItemExtent at[]);

const uint SURE_SCATTERINGS = 2; // After these, dim paths are ended by chance.

// Light that has scattered twice is cut off here, in display units, since rare paths by which a
// very bright source reaches the camera would leave specks that never go.
const float BRIGHTEST_INDIRECT = 16.0;

// After a reflection a texture is seen through a lobe, and coarser levels are as good and faster.
const float REFLECTED_FOOTPRINT = 8.0;

bool has(Path path, uint marks) {
    return (path.marks & marks) != 0;
}

vec3 exposed(Path path, vec3 radiance, uint scatterings) {
    vec3 light = path.throughput * radiance * FRAME.exposure;
    float limit = scatterings >= 2 && has(path, REFLECTED) ? BRIGHTEST_INDIRECT : LARGEST_HALF;
    return light * min(limit / max3(light), 1.0);
}

// What the camera sees as it is counts towards the pixel's alpha.
void add_seen(Path path, LightPixel seen) {
    seen = filtered(seen, vec4(path.throughput, has(path, SCATTERINGS) ? 0.0 : 1.0));
    if (seen.scene != vec4(0.0)) {
        add_to_planes(plane_index(PLANE_SCENE, path.pixel), seen.scene);
    }
    if (seen.display != vec4(0.0)) {
        add_to_planes(plane_index(PLANE_DISPLAY, path.pixel), seen.display);
    }
}

void add_radiance(Path path, vec3 radiance, float alpha) {
    vec4 light = vec4(exposed(path, radiance, path.marks & SCATTERINGS), alpha);
    if (light != vec4(0.0)) {
        add_to_planes(plane_index(PLANE_SCENE, path.pixel), light);
    }
}

void leave_scene(Path path, vec3 direction) {
    if (has(path, FROM_PIXEL)) {
        add_to_planes(plane_index(PLANE_SCENE, path.pixel),
                      vec4(0.0, 0.0, 0.0, mean3(path.throughput)));
        return;
    }
    bool through_glass = has(path, SCATTERINGS) && FRAME.backdrop == BACKDROP_TRANSPARENT;
    if (!has(path, REFLECTED) && !through_glass) {
        add_seen(path, backdrop_along(direction));
        return;
    }
    vec3 radiance = FRAME.ambient;
    if (HAS(HAS_SURROUNDINGS)) {
        float share = path.density > 0.0
                          ? power_heuristic(path.density, sky_density(WAVE.sky_table, direction))
                          : 1.0;
        radiance += environment_backdrop(FRAME.environment, direction) * share;
    }
    add_radiance(path, radiance, 0.0);
}

// Where a path is, with what its next rays need.
struct Stop {
    Surface surface;
    Matter matter;
    float size;
    bool is_culled; // The camera does not see the back of a one-sided surface.
};

vec3 origin_towards(Stop stop, vec3 direction) {
    vec3 normal = stop.surface.face_normal;
    return lifted(stop.surface.position, dot(direction, normal) < 0.0 ? -normal : normal, WAVE.eye,
                  stop.size);
}

Stop stop_at(Sample hit, Ray ray, Path path) {
    Facet facet = facet_of(hit);
    Stop stop;
    stop.surface = surface_on(facet, ray);
    stop.surface.face_normal = unit(stop.surface.face_normal);
    float footprint = has(path, REFLECTED) ? REFLECTED_FOOTPRINT : 1.0;
    stop.surface.uv.dx *= footprint;
    stop.surface.uv.dy *= footprint;
    stop.matter = matter_at(stop.surface);
    stop.size = facet_size(facet);
    if (is_ready(hit)) {
        stop.surface.position = clear_of_ready(stop.surface);
    }
    stop.is_culled = stop.surface.side < 0.0 && !has(path, SCATTERINGS) &&
                     (Extents(WAVE.extents).at[hit.item - 1].flags & ITEM_TWO_SIDED) == 0;

    // A shading normal that faces away from the ray is leant back until it is just seen.
    float facing = dot(stop.matter.normal, -ray.direction);
    stop.matter.normal = unit(stop.matter.normal + ray.direction * min(facing - 0.02, 0.0));
    return stop;
}

void add_direct(Stop stop, Lobes lobes, vec4 chances, Path path) {
    vec2 point = path_point(path.pixel, 0);
    Direct direct =
        choose_direct(stop.surface, stop.matter, lobes, chances, point, path_point(path.pixel, 1));
    bool catches = MATTER_USES(stop.matter, USES_SHADOW_CATCHER);
    vec3 light = exposed(path, direct.reflected, (path.marks & SCATTERINGS) + 1);
    uint index = plane_index(catches ? PLANE_CAUGHT : PLANE_SCENE, path.pixel);
    if (catches) {
        float ambient = mean3(FRAME.ambient) * FRAME.exposure;
        add_to_planes(index, vec4(ambient, mean3(light) + ambient, 1.0, 0.0));
        light = vec3(mean3(light), 0.0, 0.0);
    }
    if (max3(light) > 0.0) {
        vec3 direction = direct.source.direction;
        bool passes =
            MATTER_USES(stop.matter, USES_TRANSMISSION) && dot(direction, stop.matter.normal) < 0.0;
        TracedRay ray =
            ray_to(direct.source, direct.radius,
                   origin_towards(stop, passes ? direction : stop.surface.face_normal), point);
        store_vec4(WAVE.shadow_light, append_ray(WAVE.shadow_rays, ray),
                   vec4(light, uintBitsToFloat(index)));
    }
}

// The index of refraction, which once it depends on the colour leaves the path one channel.
float dispersed_ior(Matter matter, float chance, inout Path path) {
    if (!MATTER_USES(matter, USES_DISPERSION)) {
        return matter.factors.ior;
    }
    if (path.marks >> CHANNEL_SHIFT == 0) {
        uint chosen = uint(3.0 * chance);
        path.marks |= chosen + 1 << CHANNEL_SHIFT;
        path.throughput *= 3.0 * vec3(equal(uvec3(0, 1, 2), uvec3(chosen)));
    }
    float channel = float(path.marks >> CHANNEL_SHIFT) - 2.0;
    return matter.factors.ior +
           (matter.factors.ior - 1.0) * 0.025 * matter.factors.dispersion * channel;
}

vec3 transmit(Stop stop, vec3 incoming, vec3 microfacet, float chance, inout Path path) {
    Factors factors = stop.matter.factors;
    vec3 normal = stop.matter.normal;
    if (factors.thickness == 0.0) {
        microfacet = unit(mix(normal, microfacet, bending_share(factors)));
        return reflect(reflect(incoming, microfacet), normal);
    }
    // The base colour tints a volume once, though a ray crosses its surface twice.
    path.throughput *= inversesqrt(max(factors.base_color.rgb, 1e-6));
    float ior = dispersed_ior(stop.matter, chance, path);
    bool enters = stop.surface.side > 0.0;
    vec3 bent = refract(incoming, microfacet, enters ? 1.0 / ior : ior);
    bool crosses = bent != vec3(0.0);
    path.absorption = enters == crosses ? factors.absorption : vec3(0.0);
    return crosses ? bent : reflect(incoming, microfacet);
}

// Gives the direction that the path goes on in.
vec3 scatter_path(Stop stop, Lobes lobes, vec4 chances, float chance, inout Path path) {
    vec2 point = path_point(path.pixel, 2);
    uint lobe = choose_lobe(chances, point);
    vec3 direction = sample_lobe(stop.matter, lobes.view, lobe, point);
    path.marks = (path.marks & ~FROM_PIXEL) + 1;
    if (MAY_USE(USES_TRANSMISSION) && lobe == TRANSMITTED_LOBE) {
        path.throughput *= lobes.transmitted / max(chances.w, 1e-20);
        path.density = 0.0;
        return transmit(stop, -lobes.view, direction, chance, path);
    }
    direction = lobe == DIFFUSE_LOBE ? direction : reflect(-lobes.view, direction);
    path.density = max(scatter_density(stop.matter, lobes, chances, direction), 1e-20);
    bool reflects = dot(direction, stop.matter.normal) > 0.0;
    path.throughput *= reflects ? scatter(stop.matter, lobes, direction) / path.density : vec3(0.0);
    path.marks |= REFLECTED;
    // Shading normals can send a ray into the surface, where its light would be lost.
    vec3 face = stop.surface.face_normal;
    return dot(direction, face) < 0.0 ? reflect(direction, face) : direction;
}

// The denoiser is shown the first surface that is not a clear mirror or glass.
void guide_denoiser(Matter matter, Lobes lobes, inout Path path) {
    vec3 albedo = lobes.diffuse + lobes.specular_albedo + lobes.transmitted;
    bool is_clear = matter.factors.roughness < 0.1 && mean3(lobes.diffuse) < 0.1 * mean3(albedo);
    if (!has(path, GUIDED) && !is_clear) {
        add_to_planes(plane_index(PLANE_ALBEDO, path.pixel),
                      vec4(min(albedo * path.throughput, 1.0), 0.0));
        add_to_planes(plane_index(PLANE_NORMAL, path.pixel), vec4(matter.normal, 0.0));
        path.marks |= GUIDED;
    }
}

// Fog lies between the camera and what it sees, as it does in rasterised frames.
void travel(Surface surface, Ray ray, inout Path path) {
    if (MAY_USE(USES_TRANSMISSION)) {
        path.throughput *= exp2(-path.absorption * distance(surface.position, ray.origin));
    }
    if (HAS(HAS_FOG) && !has(path, SCATTERINGS)) {
        float clear = clearness(surface, ray);
        add_radiance(path, FRAME.fog_color * (1.0 - clear), 0.0);
        path.throughput *= clear;
    }
}

// Whether the ray goes straight on, as through a blended surface by its alpha.
bool passes_through(Stop stop, float chance, inout Path path) {
    Factors factors = stop.matter.factors;
    float alpha = factors.base_color.a;
    if (!stop.is_culled && factors.blend == BLEND_MULTIPLY) {
        path.throughput *= mix(vec3(1.0), factors.base_color.rgb, alpha);
    }
    if (!stop.is_culled && factors.blend == BLEND_ADD) {
        vec3 color = MATTER_USES(stop.matter, USES_UNLIT) ? factors.base_color.rgb / FRAME.exposure
                                                          : vec3(0.0);
        add_radiance(path, (color + factors.emissive) * alpha, 0.0);
    }
    return stop.is_culled || factors.blend == BLEND_ADD || factors.blend == BLEND_MULTIPLY ||
           (factors.blend == BLEND_OVER && chance >= alpha);
}

// Gives the path's next direction, or zero if it ends here.
vec3 meet_surface(Stop stop, Ray ray, float chance, inout Path path) {
    Lobes lobes = lobes_of(stop.matter, -ray.direction);
    if (has_own_color(stop.surface, stop.matter)) {
        LightPixel own = own_color(stop.surface, stop.matter, ray);
        if (has(path, REFLECTED)) {
            add_radiance(path, (own.display.rgb + own.scene.rgb) / FRAME.exposure, 0.0);
        } else {
            add_seen(path, own);
        }
        return vec3(0.0);
    }
    bool catches = MATTER_USES(stop.matter, USES_SHADOW_CATCHER);
    vec4 chances = catches ? vec4(0.0) : lobe_chances(lobes);
    add_direct(stop, lobes, chances, path);
    if (catches) {
        return vec3(0.0);
    }
    add_radiance(path, stop.matter.factors.emissive * (1.0 - lobes.coat_albedo),
                 has(path, SCATTERINGS) ? 0.0 : 1.0);
    guide_denoiser(stop.matter, lobes, path);
    return scatter_path(stop, lobes, chances, chance, path);
}

void main() {
    uint slot = own_slot();
    if (slot >= queue_count(WAVE.rays)) {
        return;
    }
    TracedRay traced = load_ray(WAVE.rays, slot);
    Path path = load_path(WAVE.states, slot);
    Sample hit = load_hit(WAVE.rays, WAVE.capacity, slot);
    if (hit.item == 0) {
        leave_scene(path, traced.direction);
        return;
    }
    Ray ray = Ray(traced.origin, traced.direction);
    Stop stop = stop_at(hit, ray, path);
    travel(stop.surface, ray, path);
    vec2 chances = path_point(path.pixel, 3);
    vec3 direction = ray.direction;
    if (!passes_through(stop, chances.x, path)) {
        direction = meet_surface(stop, ray, fract(64.0 * chances.x), path);
    }
    float brightness = max3(path.throughput);
    float survival = (path.marks & SCATTERINGS) > SURE_SCATTERINGS ? min(brightness, 1.0)
                                                                   : min(8.0 * brightness, 1.0);
    if (direction != vec3(0.0) && chances.y < survival) {
        path.throughput /= survival;
        TracedRay next = TracedRay(origin_towards(stop, direction), ENDLESS, unit(direction),
                                   has(path, SCATTERINGS) ? STOPS_BOUNCES : STOPS_SIGHT);
        store_path(WAVE.next_states, append_ray(WAVE.next_rays, next), path);
    }
}
