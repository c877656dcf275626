// Fonts, and the pictures of their glyphs, by FreeType. One thread at a time uses a font.
#pragma once

#include "base/arena.h"
#include "diorama/error.h"

typedef struct font font;

// In ems. The descent is positive below the baseline.
typedef struct font_metrics {
    float ascent, descent, line_height;
} font_metrics;

// How a glyph is drawn: the em in pixels, across and down, and a shift of less than a pixel.
typedef struct glyph_pose {
    float width, height;
    float right, down;
    bool hinted; // Moves horizontal edges onto rows of pixels.
} glyph_pose;

// White premultiplied by its coverage, as RGBA bytes. One more texel than it has may be read.
typedef struct glyph_picture {
    const uint32_t *texels;
    int32_t left, top; // Of its corner from the pen, with y down.
    uint32_t width, height;
} glyph_picture;

// The bytes may be untrusted, and must outlive the font. NULL on failure.
font *font_open(const uint8_t *bytes, size_t size, dio_error *error);
void font_close(font *typeface);

// Whether font_open would succeed.
bool font_check(const uint8_t *bytes, size_t size, dio_error *error);

font_metrics font_measure(const font *typeface);

// 0 if the font has none for that code point.
uint32_t font_glyph_of(const font *typeface, uint32_t character);

// A damaged or enormous glyph gives an empty picture. False if memory ran out.
bool font_draw_glyph(font *typeface, uint32_t glyph, glyph_pose pose, arena *memory,
                     glyph_picture *picture);
