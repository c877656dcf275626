// Reads a client's text once its macros are expanded, and refuses what could reach memory.
#pragma once

#include "shader/compiler.h"

typedef struct shader_review {
    bool reads_time;
    bool has_surface;      // It defines sdfSurface.
    bool draws_cube;       // It defines mainCubemap, and no mainImage.
    uint32_t own_channels; // A bit for each of iChannel0 to 7 that it declares.
    char renames[1024];    // #defines for its functions that GLSL has too, and WebGL lacks.
} shader_review;

// Blanks precisions, and every directive but #line, so that the text has no say in how it is
// compiled.
bool shader_review_text(char *text, const shader_source *source, shader_review *review,
                        dio_error *error);

// Adds the right declaration to a compiler's message about an entry point.
void shader_add_signature(const shader_source *source, dio_error *error);
