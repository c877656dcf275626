// Texel fetch: bindless samplers where SAMPLERS is defined, else trilinear filtering by hand.
#ifndef TEXEL_GLSL
#define TEXEL_GLSL

#include "portable/texture.h"
#include "render/shaders/srgb.glsl"
#include "render/shaders/words.glsl"

#ifdef SAMPLERS

#extension GL_EXT_nonuniform_qualifier : require

layout(set = 0, binding = 0) uniform texture2D textures[];
layout(set = 0, binding = 1) uniform sampler samplers[];

#define SAMPLER_OF(map)                                                                            \
    nonuniformEXT(sampler2D(textures[nonuniformEXT((map).texture)],                                \
                            samplers[nonuniformEXT((map).sampler_index)]))

// What maps of one size, at the same coordinates, can share.
#define Footprint Coordinates

Footprint map_footprint(Map map, Coordinates coordinates) {
    return coordinates;
}

vec4 fetch_texel(Map map, Footprint footprint, bool is_color) {
    return textureGrad(SAMPLER_OF(map), footprint.at, footprint.dx, footprint.dy);
}

#else

struct LevelFootprint {
    uint upper; // The first texel of each pair, in words from the buffer's start.
    uint lower;
    vec4 weights;
};

struct Footprint {
    LevelFootprint fine;
    LevelFootprint coarse;
    bool has_coarse;
};

LevelFootprint level_footprint(Tap tap, float weight) {
    float lower = weight * tap.down;
    float upper = weight - lower;
    vec2 right = vec2(upper, lower) * tap.right;
    return LevelFootprint(tap.first, tap.first + tap.row,
                          vec4(upper - right.x, right.x, lower - right.y, right.y));
}

Footprint map_footprint(Map map, Coordinates coordinates) {
    float level = map_level(map, coordinates);
    bool nearest = map_is_nearest(map, level);
    level = clamp(level, 0.0, float(map.last_level));
    int fine = round_to_int(floor(level));
    float coarse_weight = level - float(fine);
    vec2 wrapped = map_wrap(map, coordinates.at);
    int coarse = min(fine + 1, int(map.last_level));
    return Footprint(level_footprint(map_tap(map, wrapped, fine, nearest), 1.0 - coarse_weight),
                     level_footprint(map_tap(map, wrapped, coarse, nearest), coarse_weight),
                     coarse_weight > 0.0);
}

// The weighted sums of the bytes and of their squares. Green and blue are left where they lie in
// the word, and scaled once at the end.
struct Moments {
    vec4 first;
    vec3 second;
};

void add_texel(inout Moments sums, uint texel, float weight) {
    vec4 value = vec4(ivec4(texel & 0xFFu, texel & 0xFF00u, texel & 0xFF0000u, texel >> 24));
    sums.first = mad(value, weight, sums.first);
    sums.second = mad(value.rgb * value.rgb, weight, sums.second);
}

void add_level(inout Moments sums, address texels, LevelFootprint footprint) {
    uvec2 upper = gather_neighbours(texels, footprint.upper);
    uvec2 lower = gather_neighbours(texels, footprint.lower);
    add_texel(sums, upper.x, footprint.weights.x);
    add_texel(sums, upper.y, footprint.weights.y);
    add_texel(sums, lower.x, footprint.weights.z);
    add_texel(sums, lower.y, footprint.weights.w);
}

vec4 fetch_texel(Map map, Footprint footprint, bool is_color) {
    Moments sums = Moments(vec4(0.0), vec3(0.0));
    add_level(sums, map.texels, footprint.fine);
    if (footprint.has_coarse) {
        add_level(sums, map.texels, footprint.coarse);
    }
    const vec4 scale = 1.0 / vec4(0xFF, 0xFF00, 0xFF0000, 0xFF);
    vec4 mean = sums.first * scale;
    if (is_color) {
        // Colours must be averaged as light. Instead of decoding eight texels, this decodes their
        // mean and adds the curve's second-order term, fitted to be right for black beside white.
        vec3 variance = max(sums.second * (scale.rgb * scale.rgb) - mean.rgb * mean.rgb, 0.0);
        mean.rgb = srgb_to_linear(mean.rgb) + variance * (0.95 + 0.38 * mean.rgb);
    }
    return mean;
}

#endif
#endif
