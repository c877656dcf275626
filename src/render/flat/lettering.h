// Turns glyphs and texts into stamps, with each glyph rasterised at its size in pixels.
#pragma once

#include "render/flat/port.h"
#include "text/typesetter.h"

typedef struct lettering {
    typesetter *glyphs;
    const typeface *face;
    const typeface *fallback; // May be NULL.
} lettering;

typedef struct glyph_request {
    const typeface *face;
    uint32_t glyph;
    glyph_pose pose;
    int32_t x, y; // The pen.
    uint32_t color;
    pixel_area clip;
} glyph_request;

bool stamp_glyph(const port *place, const lettering *type, const glyph_request *request,
                 dio_error *error);

// `pin` is the pixel that a label is measured from, or NULL.
bool stamp_text(const port *place, const dio_text *text, const double *pin, const lettering *type,
                dio_error *error);
