// Shows what the renderer knows of each pixel, in place of its light.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "portable/debug.h"
#include "render/fields/haze/measure_haze.glsl"
#include "render/shaders/shade.glsl"

READ_ONLY(DebugRef, DebugView debug);
READ_ONLY(Extents, ItemExtent at[]);
READ_ONLY(ShapeRef, Shape shape);
READ_ONLY(Clusters, Cluster at[]);

#define DEBUG DebugRef(own_arguments).debug

// All colours here are sRGB.
const vec3 GREY = vec3(0.4);

// Numbers that follow each other get hues far apart.
vec3 color_of_number(uint number) {
    uint bits = number * 0x9E3779B9u;
    float hue = float(bits >> 16) * (6.0 / 65536.0);
    vec3 pure = clamp(abs(mod(hue + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    return mix(vec3(0.2), vec3(0.65 + float(bits & 3) * 0.1), pure);
}

// Blue for 1, and then cyan, green, yellow, red, magenta and white with each doubling.
vec3 color_of_count(uint count) {
    const vec3 RAMP[] = {vec3(0, 0, 1), vec3(0, 1, 1), vec3(0, 1, 0), vec3(1, 1, 0),
                         vec3(1, 0, 0), vec3(1, 0, 1), vec3(1, 1, 1), vec3(1, 1, 1)};
    float place = log2(float(clamp(count, 1, 64)));
    int step = round_to_int(floor(place));
    return count == 0 ? vec3(0.0) : mix(RAMP[step], RAMP[step + 1], place - float(step));
}

// A baked material's colour is in display space already, or is an index into its palette.
vec3 albedo_of(Surface surface, Matter matter) {
    vec3 color = clamp(matter.factors.base_color.rgb, 0.0, 1.0);
    if (!IS_BAKED(matter)) {
        return linear_to_srgb(color);
    }
    surface.depth = 0.0;
    return MATTER_USES(matter, USES_LIGHT_TABLE) ? tabled_color(surface, color, vec3(1.0)) : color;
}

// From within a scene, most of what is seen is near.
vec3 color_of_depth(float depth) {
    float share = saturate((depth - DEBUG.nearest) / max(DEBUG.farthest - DEBUG.nearest, 1e-30));
    return vec3(1.0 - 0.8 * (DEBUG.nearest > 0.0 ? share : sqrt(share)));
}

// The clusters of a level hold its primitives in order.
uint cluster_of(Sample hit) {
    ShapeRef source = ShapeRef(Extents(DEBUG.extents).at[hit.item - 1].shape);
    Clusters clusters = Clusters(source.shape.clusters);
    for (uint level = 0; level < source.shape.level_count; level++) {
        uint low = source.shape.levels[level].first_cluster;
        for (uint count = source.shape.levels[level].cluster_count; count > 1;) {
            uint step = count / 2;
            low += clusters.at[low + step].first_primitive <= hit.primitive ? step : 0;
            count -= step;
        }
        if (hit.primitive - clusters.at[low].first_primitive < clusters.at[low].primitive_count) {
            return low;
        }
    }
    return 0;
}

// For this view every item is drawn as a see-through one.
uint surface_count(uint index) {
    uint count = 0;
    for (uint link = list_head(index); link != 0; count++) {
        link = load_fragment(link).next;
    }
    return count;
}

// Red, green, blue and yellow for the maps of the first sun that holds the surface in one.
vec3 cascade_color(Surface surface) {
    const vec3 COLORS[] = {vec3(1, 0.2, 0.2), vec3(0.2, 1, 0.2), vec3(0.2, 0.2, 1),
                           vec3(1, 1, 0.2)};
    for (uint i = 0; HAS(HAS_SUN_SHADOWS) && i < FRAME.lights.sun_count; i++) {
        Light sun = LightList(FRAME.lights.suns).at[i];
        for (uint cascade = 0; cascade < sun.shadow_count; cascade++) {
            ShadowMap map = ShadowMaps(FRAME.lights.shadow_maps).at[sun.first_shadow + cascade];
            ShadowPlace place;
            if (place_in_map(map, false, surface, place)) {
                float lit = dot(surface.normal, sun.toward_light) > 0.0 ? lit_share(place) : 0.0;
                return COLORS[cascade & 3] * mix(0.5, 1.0, lit);
            }
        }
    }
    return GREY;
}

uint light_count(float depth) {
    uint count = HAS(HAS_SUNS) ? FRAME.lights.sun_count : 0;
    if (HAS(HAS_LAMPS)) {
        count += count_lamps(lamps_between(slice_at(depth), slice_at(depth)));
    }
    return count;
}

vec3 color_of_surface(Sample hit, Ray ray) {
    Surface surface = surface_at(hit, ray);
    Matter matter = matter_at(surface);
    // A view of one flat colour would hide the shapes.
    float relief = mix(0.6, 1.0, abs(dot(surface.normal, unit(ray.direction))));
    switch (DEBUG.view) {
    case DEBUG_ALBEDO:
        return albedo_of(surface, matter);
    case DEBUG_NORMALS:
        return matter.normal * 0.5 + 0.5;
    case DEBUG_DEPTH:
        return color_of_depth(surface.depth);
    case DEBUG_IDS:
        uint label = surface_label(hit, DEBUG.history);
        return label == 0 ? GREY * relief : color_of_number(label);
    case DEBUG_CLUSTERS:
        return color_of_number((is_ready(hit) ? 0 : cluster_of(hit)) + 7919 * hit.item) * relief;
    case DEBUG_SDF_OBJECTS:
        return (is_ready(hit) ? color_of_number(hit.item) : GREY) * relief;
    case DEBUG_SDF_STEPS:
        return is_ready(hit) ? color_of_count(uint(load_ready_surface(hit).steps)) : GREY * relief;
    case DEBUG_CASCADES:
        return cascade_color(surface) * relief;
    default:
        return color_of_count(light_count(surface.depth)) * relief;
    }
}

// The range of depths is that of the meshes, which a scene may lack.
vec3 color_of_haze(Measure found, uvec2 pixel) {
    uint label = placement_hit(found.hit).label;
    switch (DEBUG.view) {
    case DEBUG_ALBEDO:
        if (HAS(HAS_VOLUMES) && placement_hit(found.hit).medium.cells[0] > 0) {
            return linear_to_srgb(placement_hit(found.hit).medium.albedo);
        }
        Veil veil = veil_between(pixel, 0.0, FARTHEST);
        return min(veil.color / max(1.0 - veil.passed - veil.fog, 1e-6), 1.0);
    case DEBUG_NORMALS:
        return found.normal * 0.5 + 0.5;
    case DEBUG_DEPTH:
        return DEBUG.farthest > DEBUG.nearest ? color_of_depth(found.depth)
                                              : vec3(0.2 + 0.8 / (1.0 + 0.2 * found.depth));
    case DEBUG_IDS:
        return label == 0 ? GREY : color_of_number(label);
    case DEBUG_CLUSTERS:
        return color_of_number(found.hit.primitive);
    default:
        return GREY;
    }
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Ray ray = pixel_ray(pixel);
    vec3 color = vec3(0.0);
    bool is_hit;
    if (DEBUG.view == DEBUG_OVERDRAW) {
        uint count = surface_count(index);
        is_hit = count != 0;
        color = color_of_count(count);
    } else {
        Measure found = measure(index, ray);
        if (HAS(HAS_HAZE)) {
            measure_haze(pixel, found);
        }
        is_hit = found.hit.item != 0;
        if (HAS(HAS_HAZE) && is_haze(found.hit)) {
            color = color_of_haze(found, pixel);
        } else if (is_hit) {
            color = color_of_surface(found.hit, ray);
        }
    }
    write_pixel(index, is_hit ? LightPixel(vec4(0.0), vec4(srgb_to_linear(color), 1.0))
                              : backdrop_along(ray.direction));
}
