// Lights, their clusters and their shadow maps as shaders see them. Positions are in eye space.
#ifndef PORTABLE_LIGHT_H
#define PORTABLE_LIGHT_H

#include "portable/rounding.h"

CONSTANT(LIGHT_TILE, 32);   // Pixels along a tile's side.
CONSTANT(LIGHT_SLICES, 64); // In depth.

STRUCT(Light) {
    vec3 position;
    float inverse_range_squared;
    vec3 color;        // Times the intensity.
    float cone_scale;  // A spot's falloff is the square of cosine * cone_scale + cone_offset,
    vec3 toward_light; // where the cosine is taken with this. A point has 0 and 1.
    float cone_offset;
    uint first_shadow; // A point is shadowed by the first of these maps that holds it.
    uint shadow_count;
    float radius; // For rays.
    uint casts_shadows;
    uint slot; // In the scene.
};

// With q a point's place along the three axes, its texel is q.xy * scale + size / 2 and its stored
// depth is q.z * depth_scale + depth_offset. In perspective, q is first (q.x, q.y, 1) / q.z.
STRUCT(ShadowMap) {
    address texels;
    vec3 origin;
    vec3 right;
    vec3 down;
    vec3 forward;
    float scale;
    float depth_scale;
    float depth_offset;
    uint size;
};

// The points and spots are sorted by depth, and sets of them are masks of `words` words. A pixel
// can only be reached by those in its tile's mask, that start before its slice ends, and that end
// after it starts.
STRUCT(Lights) {
    address suns;        // Light[]
    address lamps;       // Light[]: the points and spots.
    address shadow_maps; // ShadowMap[]
    address tile_masks;
    address starts_by;  // A mask for each slice.
    address ends_after; // A mask for each slice.
    address word_spans; // For each slice, the first word of `ends_after` that is not 0, and the
                        // word after the last such of `starts_by`.
    uint sun_count;
    uint words;
    uint tiles_across;
    float slice_start; // A depth's slice is the square root of (depth - slice_start) * slice_scale.
    float slice_scale;
    uint lamp_count;
};

FUNCTION int light_slice(float depth, float slice_start, float slice_scale) {
    float slice = sqrtf(MAX((depth - slice_start) * slice_scale, 0.0f));
    return round_to_int(MIN(slice, TO_FLOAT(LIGHT_SLICES - 1)));
}

#endif
