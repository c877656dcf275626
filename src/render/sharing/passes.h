// The push constants of the shaders in this folder.
#ifndef SHARING_PASSES_H
#define SHARING_PASSES_H

#include "portable/portable.h"

// As dio_shared_format. It is the converting shaders' constant.
CONSTANT(SHARED_RGBA, 0);
CONSTANT(SHARED_BGRA, 1);
CONSTANT(SHARED_GREY, 2);
CONSTANT(SHARED_NV12, 3);

STRUCT(ConvertPass) {
    address rgba; // Rows with no padding.
    address first_plane;
    address chroma_plane;
    uint stride;
    uint width;
    uint height;
    vec3 luma_weights;
    float black;      // The level of luma that is black.
    float luma_scale; // Levels of luma for each of red, green and blue.
    float chroma_scale;
    uint unused;
};

// How a level is made, which is its shader's constant.
CONSTANT(LEVEL_COPY, 0);
CONSTANT(LEVEL_EVEN, 1); // From one whose sides are both even.
CONSTANT(LEVEL_ODD, 2);
CONSTANT(LEVEL_OF_FLOATS, 3); // A copy from four floats, which are linear.

STRUCT(LevelPass) {
    address from;     // Its first texel.
    address to;       // The corner of its border.
    uint from_stride; // In texels.
    uint from_width;
    uint from_height;
    uint to_width;
    uint to_height;
    uint is_color;
};

#endif
