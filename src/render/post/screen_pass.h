// What screen.comp is given.
#ifndef SCREEN_PASS_H
#define SCREEN_PASS_H

#include "portable/portable.h"

STRUCT(ScreenPass) {
    address color;
    vec4 viewport; // Left, top, right and bottom, in pixels.
    vec2 block;    // In pixels. With 0 the pass adjusts values; otherwise it fills blocks.
    uint width;
    float exponent;
    float contrast;
    float brightness;
};

#endif
