// Texels as their bytes have them, from 0 to 1, for materials that work in display space.
#ifndef DISPLAY_TEXEL_GLSL
#define DISPLAY_TEXEL_GLSL

#include "render/shaders/surface.glsl"
#include "render/shaders/texel.glsl"

READ_ONLY(MaterialRef, Material material);

MaterialRef material_at(uint index) {
    return MaterialRef(FRAME.materials + uint64_t(index) * MATERIAL_BYTES);
}

bool has_map(MaterialRef source, uint slot) {
    return (source.material.map_mask & (1u << slot)) != 0;
}

// `wrapped` is from 0 to just short of 1.
vec4 nearest_texel(Map map, vec2 wrapped, int level) {
    ivec2 size = max(ivec2(map.width, map.height) >> level, 1);
    vec2 place = floor(wrapped * vec2(size));
    ivec2 texel = ivec2(round_to_int(place.x), round_to_int(place.y));
#ifdef SAMPLERS
    return texelFetch(SAMPLER_OF(map), texel, level);
#else
    uint index = level_start(map.width, map.height, level) + (texel.y + 1) * (size.x + 2) + texel.x;
    // Idle lanes load too, and may hold anything.
    uint word = gather_neighbours(map.texels, min(index, last_pair_of(map))).y;
    return vec4(ivec4(word & 0xFFu, word & 0xFF00u, word & 0xFF0000u, word >> 24)) *
           (1.0 / vec4(0xFF, 0xFF00, 0xFF0000, 0xFF));
#endif
}

// Bilinear, from level 0. Alpha comes from one of the four texels, since it may be a number.
vec4 blended_texel(Map map, vec2 wrapped) {
#ifdef SAMPLERS
    vec3 color = textureLod(SAMPLER_OF(map), wrapped, 0.0).rgb;
    return vec4(color, nearest_texel(map, min(wrapped, 0.99999), 0).a);
#else
    Tap tap = map_tap(map, wrapped, 0, false);
    uvec2 upper = gather_neighbours(map.texels, min(tap.first, last_pair_of(map)));
    uvec2 lower = gather_neighbours(map.texels, min(tap.first + tap.row, last_pair_of(map)));
    vec4 weights = level_footprint(tap, 1.0).weights;
    Moments sums = Moments(vec4(0.0), vec3(0.0));
    add_texel(sums, upper.x, weights.x);
    add_texel(sums, upper.y, weights.y);
    add_texel(sums, lower.x, weights.z);
    add_texel(sums, lower.y, weights.w);
    uvec2 nearest = tap.down < 0.5 ? upper : lower;
    float alpha = float(int((tap.right < 0.5 ? nearest.x : nearest.y) >> 24));
    return vec4(sums.first.rgb, alpha) * (1.0 / vec4(0xFF, 0xFF00, 0xFF0000, 0xFF));
#endif
}

// Square texels come from the nearest level alone, as in the games that have them.
vec4 display_texel(Map map, Surface surface) {
    Coordinates given = (map.flags & MAP_SECOND_UV) != 0 ? surface.second_uv : surface.uv;
    Coordinates coordinates = map_transform(map, given);
    if (MAY_USE(USES_SMOOTH_BAKED) && (map.flags & MAP_NEAREST_MAGNIFIED) == 0) {
        return fetch_texel(map, map_footprint(map, coordinates), false);
    }
    // A level is kept until its texels are half a pixel wide.
    float level = clamp(map_level(map, coordinates), 0.0, float(map.last_level));
    return nearest_texel(map, map_wrap(map, coordinates.at), round_to_int(floor(level)));
}

#endif
