// Everything in 2D is drawn as stamps: rectangles of texels under an affine placement. Colours are
// sRGB bytes, red lowest, premultiplied by their alpha.
#pragma once

#include "diorama/stream.h"
#include "render/area.h"

typedef enum stamp_blend {
    STAMP_OVER = DIO_SPRITE_BLEND_OVER,
    STAMP_ADD = DIO_SPRITE_BLEND_ADD,
    STAMP_SUBTRACT = DIO_SPRITE_BLEND_SUBTRACT,
    STAMP_REPLACE, // It covers all of its bounds.
    STAMP_MERGE,   // Over, but not rounded until its neighbours of this kind are drawn too.
} stamp_blend;

// A coordinate in texels, at the centre of pixel x, y.
typedef struct gradient {
    double across, down, at_zero;
} gradient;

typedef struct stamp {
    gradient u, v;
    const uint32_t *texels; // NULL for white. One more than the last may be read.
    int32_t stride;
    uint16_t width, height;
    uint32_t tint;
    uint8_t blend;
    bool bilinear;
    bool mirror_x, mirror_y;
} stamp;

static const uint32_t WHITE = 0xFFFFFFFF;

// a * b / 255, rounded to the nearest.
static inline uint32_t byte_product(uint32_t a, uint32_t b) {
    uint32_t product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static inline uint32_t premultiplied(const uint8_t color[4]) {
    return byte_product(color[0], color[3]) | byte_product(color[1], color[3]) << 8 |
           byte_product(color[2], color[3]) << 16 | (uint32_t)color[3] << 24;
}

static inline uint32_t color_of_floats(const float color[4]) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)(255 * color[i] + 0.5f);
    }
    return premultiplied(bytes);
}
