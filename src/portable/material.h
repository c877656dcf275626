// Materials as shaders see them.
#ifndef PORTABLE_MATERIAL_H
#define PORTABLE_MATERIAL_H

#include "portable/baked.h"
#include "portable/texture.h"

// The maps that most materials have come first, and each has its own code in the shader.
CONSTANT(BASE_COLOR_MAP, 0);
CONSTANT(METALLIC_ROUGHNESS_MAP, 1);
CONSTANT(NORMAL_MAP, 2);
CONSTANT(OCCLUSION_MAP, 3);
CONSTANT(EMISSIVE_MAP, 4);
CONSTANT(FIRST_RARE_MAP, 5);
CONSTANT(SPECULAR_MAP, 5);
CONSTANT(SPECULAR_COLOR_MAP, 6);
CONSTANT(CLEARCOAT_MAP, 7);
CONSTANT(CLEARCOAT_ROUGHNESS_MAP, 8);
CONSTANT(CLEARCOAT_NORMAL_MAP, 9);
CONSTANT(SHEEN_COLOR_MAP, 10);
CONSTANT(SHEEN_ROUGHNESS_MAP, 11);
CONSTANT(TRANSMISSION_MAP, 12);
CONSTANT(THICKNESS_MAP, 13);
CONSTANT(IRIDESCENCE_MAP, 14);
CONSTANT(IRIDESCENCE_THICKNESS_MAP, 15);
CONSTANT(ANISOTROPY_MAP, 16);
CONSTANT(MAP_COUNT, 17);

// A baked material has these in the places of maps that it has no use for.
CONSTANT(PALETTE, 1);
CONSTANT(LIGHT_TABLE, 2);
CONSTANT(LIGHTMAP, 3);

// What a material uses. Shaders are specialised by the union of these over a pass's materials, and
// hold no code for the rest.
CONSTANT(USES_BASE_COLOR_MAP, 1 << 0);
CONSTANT(USES_SURFACE_MAPS, 1 << 1); // Metallic-roughness or normal.
CONSTANT(USES_LIGHT_MAPS, 1 << 2);   // Occlusion or emissive.
CONSTANT(USES_RARE_MAPS, 1 << 3);
CONSTANT(USES_UNLIKE_MAPS, 1 << 4); // Some map is not MAP_LIKE_FIRST.
CONSTANT(USES_MAP_OPTIONS, 1 << 5); // A transform, the second coordinates, mirroring or nearest.
CONSTANT(USES_UNLIT, 1 << 6);
CONSTANT(USES_SPECULAR, 1 << 7); // Anything but a plain dielectric's reflection.
CONSTANT(USES_GLOSSINESS, 1 << 8);
CONSTANT(USES_CLEARCOAT, 1 << 9);
CONSTANT(USES_SHEEN, 1 << 10);
CONSTANT(USES_TRANSMISSION, 1 << 11);
CONSTANT(USES_DISPERSION, 1 << 12);
CONSTANT(USES_IRIDESCENCE, 1 << 13);
CONSTANT(USES_ANISOTROPY, 1 << 14);
CONSTANT(USES_SHADOW_CATCHER, 1 << 15);
// These three come from geometry.
CONSTANT(USES_VERTEX_EXTRAS, 1 << 16);
CONSTANT(USES_LINES, 1 << 17); // Or points.
CONSTANT(USES_DRESS, 1 << 20);
CONSTANT(USES_MOVED_UVS, 1 << 21); // Warped or reflected.
CONSTANT(USES_SMEAR, 1 << 22);
// A baked material uses these, and none of those for maps and lobes.
CONSTANT(USES_BAKED, 1 << 23);
CONSTANT(USES_SKY, 1 << 24);
CONSTANT(USES_LIGHTMAP, 1 << 25);
CONSTANT(USES_LIGHTMAP_LAYERS, 1 << 26);
CONSTANT(USES_STYLES, 1 << 27);
CONSTANT(USES_GLOW, 1 << 28);
CONSTANT(USES_LIGHT_TABLE, 1 << 29); // Or a palette.
CONSTANT(USES_SMOOTH_BAKED, 1 << 30);
CONSTANT(USES_ONLY_BAKED, 1 << 19); // It is true of all of a pass's materials.

// As dio_blend.
CONSTANT(BLEND_OPAQUE, 0);
CONSTANT(BLEND_MASK, 1);
CONSTANT(BLEND_OVER, 2);
CONSTANT(BLEND_ADD, 3);
CONSTANT(BLEND_MULTIPLY, 4);
CONSTANT(BLEND_SHADOW, 5);
CONSTANT(BLEND_SMEAR, 6);

// The factors, named as in dio_material_data, which maps then multiply.
STRUCT(Factors) {
    vec4 base_color;
    vec3 emissive;
    float metallic;
    float roughness;
    float ior;
    float specular;
    vec3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    vec3 sheen_color;
    float sheen_roughness;
    float transmission;
    float thickness;
    vec3 absorption; // Per metre, in powers of two.
    float dispersion;
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness;
    vec2 anisotropy; // The direction in tangent space, times the strength.
    uint uses;
    uint blend;
};

STRUCT(Material) {
    Factors factors;
    float alpha_cutoff; // For the alpha test, which see-through materials take for their shadows.
    float normal_scale;
    float clearcoat_normal_scale;
    float occlusion_strength;
    float iridescence_thinnest;
    uint map_mask;  // A bit for each map that it has.
    uint first_map; // The lowest of them.
    Map maps[MAP_COUNT];
    Baking baking;
};

CONSTANT(MATERIAL_BYTES, 1160);

FUNCTION bool map_holds_color(uint map) {
    return map == BASE_COLOR_MAP || map == EMISSIVE_MAP || map == SPECULAR_COLOR_MAP ||
           map == SHEEN_COLOR_MAP;
}

FUNCTION bool alpha_passes(float cutoff, float factor, float vertex_alpha, float texel_alpha) {
    return factor * vertex_alpha * texel_alpha >= cutoff;
}

// A primitive's coordinates at the weights of its second and third vertices.
FUNCTION Coordinates interpolate_coordinates(vec2 a, vec2 b, vec2 c, Coordinates weights) {
    vec2 ab = VEC2(b.x - a.x, b.y - a.y);
    vec2 ac = VEC2(c.x - a.x, c.y - a.y);
    Coordinates result;
    result.at = VEC2(a.x + ab.x * weights.at.x + ac.x * weights.at.y,
                     a.y + ab.y * weights.at.x + ac.y * weights.at.y);
    result.dx =
        VEC2(ab.x * weights.dx.x + ac.x * weights.dx.y, ab.y * weights.dx.x + ac.y * weights.dx.y);
    result.dy =
        VEC2(ab.x * weights.dy.x + ac.x * weights.dy.y, ab.y * weights.dy.x + ac.y * weights.dy.y);
    return result;
}

#endif
