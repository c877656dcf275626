// Undoes PNG's row filters. Each pixel is predicted from the one to its left, so the loops are
// serial, and what counts is the length of the chain from one pixel to the next.
#include "image/png/png.h"

// A pixel's four channels, twice over, with room for sums.
typedef int16_t wide_pixel __attribute__((vector_size(16)));
typedef uint8_t byte_vector __attribute__((vector_size(16)));
typedef uint32_t word_vector __attribute__((vector_size(16)));

static inline byte_vector load_pixel(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return (byte_vector)(word_vector){word};
}

static inline wide_pixel widen(byte_vector pixel) {
    return (wide_pixel)__builtin_shufflevector(pixel, (byte_vector){0}, 0, 16, 1, 17, 2, 18, 3, 19,
                                               4, 20, 5, 21, 6, 22, 7, 23);
}

static inline uint32_t narrow(wide_pixel pixel) {
    byte_vector bytes = (byte_vector)pixel;
    return ((word_vector)__builtin_shufflevector(bytes, bytes, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
                                                 20, 22, 24, 26, 28, 30))[0];
}

static inline wide_pixel choose(wide_pixel mask, wide_pixel if_set, wide_pixel if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

// Whichever neighbour is nearest to left + above - corner. Solved for `left`, that is two tests
// against bounds that do not depend on it. Complementing all three reverses their order and keeps
// their distances, which reduces the case of above < corner to the other.
static inline wide_pixel paeth(wide_pixel left, wide_pixel above, wide_pixel corner) {
    wide_pixel mirror = above < corner;
    wide_pixel value = left ^ mirror;
    wide_pixel high = above ^ mirror;
    wide_pixel twice_middle = 3 * (corner ^ mirror) - high;
    wide_pixel between = (value > twice_middle - high) & (value < high);
    return choose(between, choose(value + value < twice_middle, corner, above), left);
}

// Inlined for each filter, so that the loop has no branch. Reads one byte past a row of RGB.
static inline __attribute__((always_inline)) void unfilter_row(png_row_filter filter,
                                                               const uint8_t *filtered,
                                                               size_t channels,
                                                               const uint8_t *row_above,
                                                               uint8_t *row, size_t width) {
    uint32_t opaque = channels == 3 ? 0xFF000000U : 0;
    wide_pixel left = {0};
    wide_pixel corner = {0};
    for (size_t x = 0; x < width; x++) {
        wide_pixel above = widen(load_pixel(row_above + 4 * x));
        wide_pixel predicted = {0};
        if (filter == PNG_ROW_SUB) {
            predicted = left;
        } else if (filter == PNG_ROW_UP) {
            predicted = above;
        } else if (filter == PNG_ROW_AVERAGE) {
            predicted = (left + above) >> 1;
        } else if (filter == PNG_ROW_PAETH) {
            predicted = paeth(left, above, corner);
        }
        // Added as bytes, so that each channel wraps by itself.
        wide_pixel difference = widen(load_pixel(filtered + channels * x));
        left = (wide_pixel)((byte_vector)predicted + (byte_vector)difference);
        corner = above;
        uint32_t pixel = narrow(left) | opaque;
        memcpy(row + 4 * x, &pixel, sizeof pixel);
    }
}

static bool unfilter_any_row(const uint8_t *filtered, size_t channels, const uint8_t *row_above,
                             uint8_t *row, size_t width) {
#define FILTER_CASE(filter)                                                                        \
    case filter:                                                                                   \
        unfilter_row(filter, filtered + 1, channels, row_above, row, width);                       \
        return true
    switch (filtered[0]) {
        FILTER_CASE(PNG_ROW_NONE);
        FILTER_CASE(PNG_ROW_SUB);
        FILTER_CASE(PNG_ROW_UP);
        FILTER_CASE(PNG_ROW_AVERAGE);
        FILTER_CASE(PNG_ROW_PAETH);
    default:
        return false;
    }
#undef FILTER_CASE
}

bool image_png_unfilter(const uint8_t *filtered, size_t channels, const image_rows *rows) {
    size_t row_size = (size_t)4 * rows->width;
    size_t filtered_size = 1 + channels * rows->width;
    // The zeroes above the first row, and a copy of the last with a byte to spare after it.
    uint8_t *zeroes = calloc(row_size + filtered_size + 1, 1);
    if (!zeroes) {
        return false;
    }
    uint8_t *last = zeroes + row_size;
    memcpy(last, filtered + filtered_size * (rows->height - 1), filtered_size);

    bool known = true;
    for (uint32_t y = 0; known && y < rows->height; y++) {
        known = unfilter_any_row(y + 1 < rows->height ? filtered + filtered_size * y : last,
                                 channels, y > 0 ? image_row(rows, y - 1) : zeroes,
                                 image_row(rows, y), rows->width);
    }
    free(zeroes);
    return known;
}
