// What the shading pass shares with the passes around it.
#ifndef PORTABLE_POST_H
#define PORTABLE_POST_H

#include "portable/portable.h"

// As dio_tone_map.
CONSTANT(TONE_MAP_NEUTRAL, 0);
CONSTANT(TONE_MAP_ACES, 1);
CONSTANT(TONE_MAP_AGX, 2);

// Where the pixels of one frame of a picture go; see render/post/resolve.glsl.
STRUCT(Resolve) {
    address color; // The colour picture. 0 until the last frame.
    address sums;  // A vec4 of display values for each pixel. 0 when there is only one frame.
    address light; // A vec4 for each pixel, as dio_frame.light, or 0.
    uint curve;    // A dio_tone_map.
    uint frame;    // Counted from 0.
    float weight;  // One over the number of frames.
    uint unused;
};

// Ambient occlusion at half size; see render/post/occlusion.glsl.
STRUCT(Occlusion) {
    address texels; // 0 for no occlusion.
    // What shading found at the texels' pixels in the frame before, and where it keeps that for the
    // next. Each is 0 where there is no such frame.
    address lit_before;
    address lit;
    uint stride;
    // The width of a pixel in metres is `pixel_size + pixel_growth * depth`.
    float pixel_size;
    float pixel_growth;
    float radius; // In metres.
    vec2 jitter;  // Of the directions and of the steps, from 0 to 1.
};

// The light that bloom has spread, at half size; see render/post/bloom.glsl.
STRUCT(Bloom) {
    address texels; // 0 for no bloom.
    uint width;
    uint height;
    float strength;
    uint unused;
};

#endif
