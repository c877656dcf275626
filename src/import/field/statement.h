// One line of a field file: a keyword, then settings, each of which is a name and its numbers.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "diorama/error.h"

typedef enum field_keyword {
    KEYWORD_GROUND,
    KEYWORD_COLOR,
    KEYWORD_CLOUD,
    KEYWORD_DOMAIN,
    KEYWORD_END,
    KEYWORD_HEIGHT,
    KEYWORD_RIPPLE,
    KEYWORD_DENSITY,
    KEYWORD_NONE, // A blank line or a comment.
} field_keyword;

// Settings that the line does not give have their defaults, or else are NAN.
typedef struct field_statement {
    field_keyword keyword;
    double size[2], sphere, roughness, height, rgb[3], cells;
    double at[2], altitude, turn, scale;
    double radius, across, thickness, amplitude, falloff, waves, frequency;
    double levels, children, shrink, gain, spread, seed;
} field_statement;

field_statement statement_defaults(void);

bool statement_read(const char *line, size_t size, field_statement *statement, dio_error *error);
