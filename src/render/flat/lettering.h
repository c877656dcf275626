// Turns texts and cell grids into stamps, with each glyph rasterised at its size in pixels.
#pragma once

#include "render/flat/port.h"
#include "text/typesetter.h"

typedef struct lettering {
    typesetter *glyphs;
    const typeface *face;
    const typeface *fallback; // May be NULL.
} lettering;

// `pin` is the pixel that a label is measured from, or NULL.
bool stamp_text(const port *place, const dio_text *text, const double *pin, const lettering *type,
                dio_error *error);

bool stamp_grid(const port *place, const dio_cell_grid *grid, const lettering *type,
                dio_error *error);
