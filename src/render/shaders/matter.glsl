// A material at one point of a surface: its factors times its maps.
#ifndef MATTER_GLSL
#define MATTER_GLSL

#include "render/shaders/baked.glsl"

struct Matter {
    Factors factors;
    float occlusion;
    vec3 normal; // These three are in tangent space until orient_matter.
    vec3 clearcoat_normal;
    vec3 grain;          // The direction of the anisotropy.
    bool uses_second_uv; // For its tangent space.
    vec3 baked_light;    // If it is baked, its colours are in display space.
};

const uint ANY_MAP = USES_BASE_COLOR_MAP | USES_SURFACE_MAPS | USES_LIGHT_MAPS | USES_RARE_MAPS;

#define MATTER_USES(matter, feature) (MAY_USE(feature) && ((matter).factors.uses & (feature)) != 0)
#define IS_BAKED(matter) (MAY_USE(USES_ONLY_BAKED) || MATTER_USES(matter, USES_BAKED))

Map map_of(MaterialRef source, uint slot) {
    Map map = source.material.maps[slot];
    if (!MAY_USE(USES_MAP_OPTIONS)) {
        map.flags &= MAP_CLAMP_U | MAP_CLAMP_V | MAP_LIKE_FIRST;
    }
    return map;
}

Footprint footprint_on(Map map, Surface surface) {
    if (!MAY_USE(USES_MAP_OPTIONS)) {
        return map_footprint(map, surface.uv);
    }
    Coordinates coordinates = (map.flags & MAP_SECOND_UV) != 0 ? surface.second_uv : surface.uv;
    return map_footprint(map, map_transform(map, coordinates));
}

vec4 read_map(MaterialRef source, uint slot, Surface surface, Footprint footprint) {
    Map map = map_of(source, slot);
    if (MAY_USE(USES_UNLIKE_MAPS) && slot != BASE_COLOR_MAP && (map.flags & MAP_LIKE_FIRST) == 0) {
        footprint = footprint_on(map, surface);
    }
    return fetch_texel(map, footprint, map_holds_color(slot));
}

vec3 decode_normal(vec4 texel, float scale) {
    return (texel.xyz * 2.0 - 1.0) * vec3(scale, scale, 1.0);
}

void apply_rare_map(MaterialRef source, uint slot, vec4 texel, inout Matter matter) {
    if (MAY_USE(USES_SPECULAR)) {
        matter.factors.specular *= slot == SPECULAR_MAP ? texel.a : 1.0;
        matter.factors.specular_color *= slot == SPECULAR_COLOR_MAP ? texel.rgb : vec3(1.0);
    }
    if (MATTER_USES(matter, USES_GLOSSINESS) && slot == SPECULAR_COLOR_MAP) {
        matter.factors.roughness = 1.0 - (1.0 - matter.factors.roughness) * texel.a;
    }
    matter.factors.clearcoat *= slot == CLEARCOAT_MAP ? texel.r : 1.0;
    matter.factors.clearcoat_roughness *= slot == CLEARCOAT_ROUGHNESS_MAP ? texel.g : 1.0;
    matter.factors.sheen_color *= slot == SHEEN_COLOR_MAP ? texel.rgb : vec3(1.0);
    matter.factors.sheen_roughness *= slot == SHEEN_ROUGHNESS_MAP ? texel.a : 1.0;
    matter.factors.transmission *= slot == TRANSMISSION_MAP ? texel.r : 1.0;
    matter.factors.thickness *= slot == THICKNESS_MAP ? texel.g : 1.0;
    matter.factors.iridescence *= slot == IRIDESCENCE_MAP ? texel.r : 1.0;
    if (MAY_USE(USES_CLEARCOAT) && slot == CLEARCOAT_NORMAL_MAP) {
        matter.clearcoat_normal = decode_normal(texel, source.material.clearcoat_normal_scale);
    }
    if (MAY_USE(USES_IRIDESCENCE) && slot == IRIDESCENCE_THICKNESS_MAP) {
        matter.factors.iridescence_thickness = mix(source.material.iridescence_thinnest,
                                                   matter.factors.iridescence_thickness, texel.g);
    }
    if (MAY_USE(USES_ANISOTROPY) && slot == ANISOTROPY_MAP) {
        vec2 turn = unit(vec3(texel.rg * 2.0 - 1.0, 0.0)).xy * texel.b;
        matter.factors.anisotropy = mat2(turn, -turn.y, turn.x) * matter.factors.anisotropy;
    }
}

void apply_maps(MaterialRef source, uint mask, Surface surface, inout Matter matter) {
    Footprint first = footprint_on(map_of(source, source.material.first_map), surface);
#define HAS_MAP(feature, slot) (MAY_USE(feature) && (mask & (1u << (slot))) != 0)
    if (HAS_MAP(USES_BASE_COLOR_MAP, BASE_COLOR_MAP)) {
        matter.factors.base_color *= read_map(source, BASE_COLOR_MAP, surface, first);
    }
    if (HAS_MAP(USES_SURFACE_MAPS, METALLIC_ROUGHNESS_MAP)) {
        vec4 texel = read_map(source, METALLIC_ROUGHNESS_MAP, surface, first);
        matter.factors.roughness *= texel.g;
        matter.factors.metallic *= texel.b;
    }
    if (HAS_MAP(USES_SURFACE_MAPS, NORMAL_MAP)) {
        matter.normal = decode_normal(read_map(source, NORMAL_MAP, surface, first),
                                      source.material.normal_scale);
        matter.uses_second_uv = (map_of(source, NORMAL_MAP).flags & MAP_SECOND_UV) != 0;
    }
    if (HAS_MAP(USES_LIGHT_MAPS, OCCLUSION_MAP)) {
        matter.occlusion = mix(1.0, read_map(source, OCCLUSION_MAP, surface, first).r,
                               source.material.occlusion_strength);
    }
    if (HAS_MAP(USES_LIGHT_MAPS, EMISSIVE_MAP)) {
        matter.factors.emissive *= read_map(source, EMISSIVE_MAP, surface, first).rgb;
    }
#undef HAS_MAP
    // These share one copy of the filter, which keeps the shader small.
    uint rest = mask >> FIRST_RARE_MAP;
    if (MAY_USE(USES_RARE_MAPS) && rest != 0) {
        // The test comes last, or lavapipe would load from a map past the last one.
        do {
            uint slot = FIRST_RARE_MAP + findLSB(rest);
            apply_rare_map(source, slot, read_map(source, slot, surface, first), matter);
            rest &= rest - 1;
        } while (rest != 0);
    }
}

Matter read_material(uint index, Surface surface) {
    MaterialRef source = material_at(index);
    const vec3 FLAT = vec3(0.0, 0.0, 1.0);
    Matter matter = Matter(source.material.factors, 1.0, FLAT, FLAT, FLAT, false, vec3(1.0));
    uint mask = source.material.map_mask;
    if (MATTER_USES(matter, USES_MOVED_UVS)) {
        surface.uv = moved_coordinates(source.material.baking, surface);
    }
    if (IS_BAKED(matter)) {
        Baked baked = read_baked(source, surface);
        matter.factors.base_color *= baked.color;
        matter.factors.emissive *= baked.glow;
        matter.baked_light = baked.light;
    }
    if (!IS_BAKED(matter) && MAY_USE(ANY_MAP) && mask != 0) {
        apply_maps(source, mask, surface, matter);
    }
    return matter;
}

// The tangent follows increasing u and the bitangent decreasing v, where the mesh gives none.
mat3 tangent_space(Surface surface, bool second_uv) {
    vec3 front = surface.normal * surface.side;
    vec3 tangent = surface.tangent;
    float handedness = surface.handedness;
    if (dot(tangent, tangent) == 0.0) {
        Coordinates uv = second_uv ? surface.second_uv : surface.uv;
        float winding = uv.dx.x * uv.dy.y - uv.dx.y * uv.dy.x < 0.0 ? -1.0 : 1.0;
        tangent = unit(surface.position_dx * uv.dy.y - surface.position_dy * uv.dx.y) * winding;
        float facing = dot(cross(surface.position_dx, surface.position_dy), surface.face_normal);
        handedness = facing * winding * surface.side > 0.0 ? -1.0 : 1.0;
    }
    tangent = unit(tangent - front * dot(tangent, front));
    return mat3(tangent, cross(front, tangent) * handedness, front) * surface.side;
}

void orient_matter(Surface surface, inout Matter matter) {
    if (!MAY_USE(USES_SURFACE_MAPS | USES_RARE_MAPS | USES_ANISOTROPY)) {
        matter.normal = matter.clearcoat_normal = surface.normal;
        return;
    }
    mat3 space = tangent_space(surface, matter.uses_second_uv);
    matter.normal = unit(space * matter.normal);
    matter.clearcoat_normal = unit(space * matter.clearcoat_normal);
    matter.grain = unit(space * vec3(matter.factors.anisotropy, 0.0));
}

// Specular-glossiness as a dielectric whose reflectance is given outright.
void convert_glossiness(inout Factors factors) {
    factors.metallic = 0.0;
    factors.specular = 1.0;
    factors.specular_color /= square((factors.ior - 1.0) / (factors.ior + 1.0));
}

Matter matter_at(Surface surface) {
    Matter matter;
    // With scalar loads, one material at a time, so that its fields are loaded once for all lanes.
    uint index;
    do {
        index = next_shared(surface.material);
        matter = read_material(index, surface);
    } while (index != surface.material);
    if (is_ready(surface.hit)) {
        ReadySurface ready = load_ready_surface(surface.hit);
        matter.factors.base_color = vec4(ready.base_color, 1.0);
        matter.factors.metallic = ready.metallic;
        matter.factors.roughness = ready.roughness;
        matter.factors.emissive = ready.emissive;
        // It is opaque, whatever its material.
        matter.factors.transmission = 0.0;
        matter.factors.blend = matter.factors.blend == BLEND_SHADOW ? BLEND_SHADOW : BLEND_OPAQUE;
    }
    if (HAS(HAS_TINTS)) {
        Dress dress = dress_of(surface.dress);
        surface.color *= dress.tint;
        matter.factors.emissive += matter.factors.base_color.rgb * surface.color.rgb * dress.glow;
    }
    if (MAY_USE(USES_BAKED) && IS_BAKED(matter) && surface.color.rgb != vec3(1.0)) {
        surface.color.rgb = linear_to_srgb(min(surface.color.rgb, 1.0));
    }
    matter.factors.base_color *= surface.color;
    if (MATTER_USES(matter, USES_GLOSSINESS)) {
        convert_glossiness(matter.factors);
    }
    orient_matter(surface, matter);
    return matter;
}

#endif
