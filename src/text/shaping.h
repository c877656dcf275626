// Turns UTF-8 into lines of placed glyphs. FriBidi finds each character's direction, and HarfBuzz
// shapes each run of one direction, script and font. All lengths are in ems.
#pragma once

#include "text/font.h"

typedef struct shaper shaper;

// A font that is ready for shaping.
typedef struct typeface {
    font *outlines;
    struct hb_font_t *tables;
    float ems_per_unit;
} typeface;

typedef struct placed_glyph {
    const typeface *face;
    uint32_t glyph;
    uint32_t line;
    float x, y; // From the left end of its line's baseline, with y down.
} placed_glyph;

typedef struct text_layout {
    const placed_glyph *glyphs;
    size_t glyph_count;
    const float *line_widths;
    size_t line_count;
    float width;
} text_layout;

typedef struct shaping_request {
    const char *string; // Valid UTF-8, of at most LIMIT_NAME_BYTES.
    const typeface *face;
    const typeface *fallback; // For what the first lacks; may be NULL.
    float wrap_width;         // 0 for none.
} shaping_request;

// Loads the libraries. NULL on failure.
shaper *shaper_new(dio_error *error);
void shaper_free(shaper *state);

// These need a shaper to have been made. The bytes must outlive the typeface.
bool typeface_open(typeface *face, const uint8_t *bytes, size_t size, dio_error *error);
void typeface_close(typeface *face);

float typeface_advance(const typeface *face, uint32_t glyph);

// The fallback, which may be NULL, if only that has the character.
const typeface *typeface_for(uint32_t character, const typeface *face, const typeface *fallback);

// The layout lasts until the next call. False if memory ran out.
bool shaper_lay_out(shaper *state, const shaping_request *request, text_layout *layout);
