// What shaders need for baked light, skies, liquids and instances with a light or tint of their
// own.
#ifndef PORTABLE_BAKED_H
#define PORTABLE_BAKED_H

#include "portable/portable.h"

// As dio_sky.
CONSTANT(SKY_BACKDROP, 1);
CONSTANT(SKY_LAYERS, 2);
CONSTANT(SKY_BOX, 3);
CONSTANT(SKY_PANORAMA, 4);

// Part of a Material, named as in dio_material_data.
STRUCT(Baking) {
    uint lightmap_layers;
    float lightmap_scale;
    uint styles; // The table's slot plus 1, or 0.
    float light_offset;
    float rows_per_metre; // Of the light table, as a share of its height.
    uint sky;
    vec2 warp;
    vec2 warp_waves;
    float phase; // Scene time, within one turn.
    uint reflected_uvs;
};

// An instance's own tint and fixed light, named as in dio_instance.
STRUCT(Dress) {
    vec4 tint;
    vec3 fixed_light;
    uint style;
    vec3 fixed_sun;
    vec3 fixed_toward;
    float glow;
};

CONSTANT(DRESS_BYTES, 60);

// The styles buffer starts with one of these for each value of `Baking.styles`. A table's colours
// are a vec4 each, and white comes after the last.
STRUCT(StyleTable) {
    uint first; // In vec4s from the buffer's start.
    uint count;
    uint unused[2];
};

#endif
