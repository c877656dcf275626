// Haze is what splats, flames and volumes are drawn as: light that is blended in order of depth.
// Each splat, and each flame or volume as a whole, leaves an imprint on the picture, and each tile
// of the picture has a list of the imprints that touch it, from the nearest to the farthest.
#ifndef PORTABLE_HAZE_H
#define PORTABLE_HAZE_H

#include "portable/portable.h"

// A splat on the device. Its harmonics are apart: a float that scales them, then a word for each,
// with 10 bits a channel.
STRUCT(Splat) {
    vec3 position;
    vec3 scale;
    uint rotation[2]; // Four signed 16-bit fractions.
    uint color[2];    // Four unsigned ones. Red, green and blue run from -SPLAT_BRIGHTEST to +.
};

CONSTANT(SPLAT_BRIGHTEST, 4);

// An even number.
FUNCTION uint harmonic_words(uint degree) {
    return degree == 0 ? 0 : ((degree + 1) * (degree + 1) + 1) & ~1U;
}

// A volume's contents start with a word for each cell: 16 bits of density, and 8 each for the roots
// of the shares of the sun's light and of the surroundings' that reach it. Then comes its ramp,
// with three 16-bit fractions in each pair of words.
CONSTANT(VOLUME_RAMP_STEPS, 256);

// In pairs of words. It is 0 for what is not a volume, which lavapipe's idle lanes may read.
FUNCTION uint volume_ramp_start(uint cell_count) {
    return (cell_count + 1) / 2;
}

// What a volume is made of. Rates are for a metre of its greatest density.
STRUCT(Medium) {
    uint cells[3];    // Along each axis; 0 if it is not a volume.
    float ramp_scale; // From a share of the greatest density to a step of the ramp.
    float extinction;
    float emission;
    vec3 albedo;
    vec3 sunlight; // The radiance of a thick cell in full sun.
};

// Splats, a flame or a volume, where an instance puts it. Vectors are in eye space.
STRUCT(Placement) {
    // Splat[], a volume's cells, or a flame's picture: four half floats of premultiplied sRGB.
    address contents;
    address harmonics;
    uint first; // Its first imprint.
    uint count;
    uint label;
    uint degree;
    uint is_linear;
    float cutoff;
    vec3 axes[3]; // Of its own space; its unit is a flame's pixel, or a volume's cell.
    vec3 origin;
    vec4 to_own[3];      // The rows of the inverse.
    vec4 to_previous[3]; // To the eye space of the frame before.
    uint width;          // Of a flame's picture; 0 for splats.
    uint height;
    Medium medium;
};

// A splat's alpha at an offset d from its centre is `opacity * exp(-8 * (u * u + v * v))`, where
// u = shape.x * d.x + shape.y * d.y and v = shape.z * d.y.
STRUCT(Imprint) {
    vec2 centre;
    vec3 shape;
    float opacity; // Or, negated, the IMPRINT_ kind of what is not a splat.
    float depth;   // In metres.
    uint color;    // 10 bits a channel, up to 2, and the bit below; or the index of a flame's or
                   // a volume's placement.
};

CONSTANT(IMPRINT_FLAME, 1);
CONSTANT(IMPRINT_VOLUME, 2);
CONSTANT(IMPRINT_SOLID, 1 << 30);

// The tiles that an imprint touches, as x and y in 16 bits each.
STRUCT(Reach) {
    uint depth; // A float's bits, which sort as it does; 0 if the imprint is not seen.
    uint imprint;
    uint first_tile;
    uint last_tile;
};

STRUCT(Haze) {
    address placements;
    address imprints;
    address starts;  // uint[]: where each tile's list starts, and then where the last one ends.
    address entries; // The lists. Each entry starts with an imprint's index.
    address depths;  // Of the opaque surfaces.
    vec2 jitter;
    uint placement_count;
    uint tiles_across;
    uint tile_shift;  // A tile's side is 2 to this power.
    uint entry_shift; // And so are an entry's words.
};

// A Sample's item has this bit when the rest is a placement's index.
CONSTANT(HAZE_ITEM, 1 << 30);

// Which haze a pass blends: all, or what is behind or in front of the see-through fragments.
CONSTANT(HAZE_ALL, 0);
CONSTANT(HAZE_BEHIND, 1);
CONSTANT(HAZE_IN_FRONT, 2);
CONSTANT(HAZE_ALONE, 3); // All of it, over a plain backdrop that no pass has drawn.

STRUCT(ProjectPass) {
    address placement;
    address imprints;
    address reaches;
    vec3 right;
    vec3 down;
    vec3 forward;
    vec2 focal;
    vec2 centre;
    vec2 size;
    float near;
    float margin; // In pixels, for jitter.
    uint tile_shift;
    uint index; // Of the placement.
    uint unused;
};

// The steps of making the lists on the device.
CONSTANT(LISTS_COUNT, 0);
CONSTANT(LISTS_PLACE, 1);
CONSTANT(LISTS_FILL, 2);
CONSTANT(LISTS_SORT, 3);

STRUCT(ListsPass) {
    address reaches;
    address counts;
    address starts;
    address entries;
    address total; // A 64-bit count of the entries.
    uint reach_count;
    uint tiles_across;
    uint tile_count;
    uint unused;
};

// Passes with an invocation for each imprint have rows of this many groups of this size.
CONSTANT(HAZE_GROUP, 256);
CONSTANT(HAZE_GROUP_ROW, 32);

#endif
