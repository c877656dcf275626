// Reads a client's text once its macros are expanded, and refuses what could reach memory.
#pragma once

#include "shader/compiler.h"

typedef struct shader_review {
    bool reads_time;
    bool has_surface; // It defines sdfSurface.
} shader_review;

// Blanks every directive but #line, so that the text has no say in how it is compiled.
bool shader_review_text(char *text, const shader_source *source, shader_review *review,
                        dio_error *error);
