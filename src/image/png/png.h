// What PNG's reader and writer share (ISO/IEC 15948).
#pragma once

#include "image/format.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

typedef enum png_colour {
    PNG_GREY = 0,
    PNG_RGB = 2,
    PNG_INDEXED = 3,
    PNG_GREY_ALPHA = 4,
    PNG_RGBA = 6,
} png_colour;

typedef enum png_row_filter {
    PNG_ROW_NONE,
    PNG_ROW_SUB,
    PNG_ROW_UP,
    PNG_ROW_AVERAGE,
    PNG_ROW_PAETH,
} png_row_filter;

// Turns filtered rows of three or four 8-bit channels into RGBA. False if a row names an unknown
// filter or memory ran out. `filtered` may be the last bytes of the rows' own memory.
bool image_png_unfilter(const uint8_t *filtered, size_t channels, const image_rows *rows);

// Decodes any kind of PNG, and explains what is wrong with a damaged one.
bool image_png_decode_general(reader file, const image_rows *rows, dio_error *error);
