// Keeps typefaces, layouts and an atlas of glyphs from frame to frame, so that text that stays is
// neither shaped nor rasterised again. What it gives lasts until typesetter_start_frame.
#pragma once

#include "text/shaping.h"

typedef struct typesetter typesetter;

// Loads the libraries. NULL on failure.
typesetter *typesetter_new(dio_error *error);
void typesetter_free(typesetter *state);

// Forgets everything, if much more is kept than one frame needs.
void typesetter_start_frame(typesetter *state);

// The font in those bytes, which lie in the blob `owner`. These two give NULL on failure.
const typeface *typesetter_face(typesetter *state, const void *owner, const uint8_t *bytes,
                                size_t size, dio_error *error);
const typeface *typesetter_default_face(typesetter *state, bool monospace, dio_error *error);

bool typesetter_lay_out(typesetter *state, const shaping_request *request, text_layout *layout,
                        dio_error *error);
bool typesetter_glyph(typesetter *state, const typeface *face, uint32_t glyph, glyph_pose pose,
                      glyph_picture *picture, dio_error *error);
