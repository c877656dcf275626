// Pixels as TGA and BMP store them: little-endian words with a mask for each channel, or indices
// into a palette.
#pragma once

#include "image/format.h"

typedef struct packed_format {
    uint32_t bits;     // In one pixel: 8, 16, 24 or 32, and for indices also 1, 2 or 4.
    uint32_t masks[4]; // Red, green, blue and alpha. All zero for indices.
    uint8_t palette[256][4];
} packed_format;

// Blue is lowest. 16 bits hold five of each colour, and only 32 hold alpha.
packed_format packed_true_color(uint32_t bits);

// Turns `count` pixels into RGBA. The caller has checked that their bytes are there.
void packed_unpack(const packed_format *format, const uint8_t *bytes, size_t count, uint8_t *rgba);

// Many programs write a fourth channel of zeros, and mean no alpha by it.
void packed_drop_unused_alpha(const image_rows *rows);
