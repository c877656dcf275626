// Undoes PNG's row filters. A pixel is predicted from those to its left and above, so one row gives
// a vector nothing to do. A band of rows does, when each runs one pixel behind the row above it.
#include "image/png/png.h"

enum {
    LANES = 4,             // The pixels in a vector, each from a row of its own.
    GROUPS = 2,            // The vectors in a band. One computes while the other waits.
    BAND = GROUPS * LANES, // Rows.
    MARGIN = 4 * BAND,     // Bytes on each side of a working row, for lanes that are outside it.
};

typedef uint8_t byte_vector __attribute__((vector_size(16)));
typedef uint32_t pixel_vector __attribute__((vector_size(16)));

// Four rows on their way from left to right.
typedef struct row_group {
    byte_vector uses_left; // These four masks say which filter each lane has.
    byte_vector uses_above;
    byte_vector uses_corner;
    byte_vector averages;
    byte_vector left;
    byte_vector corner;
} row_group;

// Working rows, `stride` bytes apart, that have margins.
typedef struct band {
    uint8_t *filtered;
    uint8_t *pixels; // The row before the first is the last of the band above.
    ptrdiff_t stride;
    row_group groups[GROUPS];
} band;

// The compiler makes one instruction of each of these loops.
static inline byte_vector least(byte_vector a, byte_vector b) {
    byte_vector result = {0};
    for (int i = 0; i < 16; i++) {
        result[i] = a[i] < b[i] ? a[i] : b[i];
    }
    return result;
}

static inline byte_vector greatest(byte_vector a, byte_vector b) {
    byte_vector result = {0};
    for (int i = 0; i < 16; i++) {
        result[i] = a[i] > b[i] ? a[i] : b[i];
    }
    return result;
}

static inline byte_vector distance(byte_vector a, byte_vector b) {
    return greatest(a, b) - least(a, b);
}

static inline byte_vector at_most(byte_vector a, byte_vector b) {
    return (byte_vector)(least(a, b) == a);
}

static inline byte_vector choose(byte_vector mask, byte_vector if_set, byte_vector if_clear) {
    return (mask & if_set) | (~mask & if_clear);
}

// Whichever neighbour is nearest to left + above - corner, with no sum that needs a ninth bit. The
// corner can win only when it lies between the other two.
static inline byte_vector paeth(byte_vector left, byte_vector above, byte_vector corner) {
    byte_vector left_error = distance(above, corner);
    byte_vector above_error = distance(left, corner);
    byte_vector same_side = (byte_vector)(at_most(left, corner) == at_most(above, corner));
    byte_vector corner_error = distance(left_error, above_error) | same_side;
    return choose(at_most(least(left_error, above_error), corner_error),
                  choose(at_most(left_error, above_error), left, above), corner);
}

// With some neighbours zeroed, Paeth's predictor is also the filters None, Sub and Up.
static inline void advance(row_group *group, uint32_t above_first, pixel_vector differences) {
    byte_vector left = group->left;
    pixel_vector shifted =
        __builtin_shufflevector((pixel_vector)left, (pixel_vector){0}, 4, 0, 1, 2);
    byte_vector above = (byte_vector)(shifted | (pixel_vector){above_first});
    byte_vector average = (left & above) + ((left ^ above) >> 1);
    byte_vector nearest = paeth(left & group->uses_left, above & group->uses_above,
                                group->corner & group->uses_corner);
    group->left = nearest + ((average & group->averages) + (byte_vector)differences);
    group->corner = above;
}

static inline uint32_t load_pixel(const uint8_t *bytes) {
    uint32_t pixel;
    memcpy(&pixel, bytes, sizeof pixel);
    return pixel;
}

// The fourth byte that is loaded with RGB is computed like the others, and then overwritten.
static void unfilter_band(band rows, ptrdiff_t channels, ptrdiff_t width) {
    uint32_t opaque = channels == 3 ? 0xFF000000U : 0;
    ptrdiff_t input_step = rows.stride - channels; // One row down and one pixel left.
    ptrdiff_t output_step = rows.stride - 4;
    for (ptrdiff_t x = 0; x < width + BAND - 1; x++) {
        const uint8_t *input = rows.filtered + channels * x;
        uint8_t *output = rows.pixels + 4 * x;
        uint32_t above = load_pixel(output - rows.stride);
#pragma GCC unroll 2
        for (int i = 0; i < GROUPS; i++, input += LANES * input_step) {
            row_group *group = &rows.groups[i];
            uint32_t above_next_group = ((pixel_vector)group->left)[LANES - 1];
            advance(group, above,
                    (pixel_vector){load_pixel(input), load_pixel(input + input_step),
                                   load_pixel(input + 2 * input_step),
                                   load_pixel(input + 3 * input_step)});
            above = above_next_group;
            pixel_vector pixels = (pixel_vector)group->left | opaque;
#pragma GCC unroll 4
            for (int lane = 0; lane < LANES; lane++, output += output_step) {
                uint32_t pixel = pixels[lane];
                memcpy(output, &pixel, sizeof pixel);
            }
        }
    }
}

static bool set_filter(band *rows, uint32_t row, uint8_t filter) {
    row_group *group = &rows->groups[row / LANES];
    for (uint32_t i = row % LANES * 4; i < (row % LANES + 1) * 4; i++) {
        group->uses_left[i] = filter == PNG_ROW_SUB || filter == PNG_ROW_PAETH ? 0xFF : 0;
        group->uses_above[i] = filter == PNG_ROW_UP || filter == PNG_ROW_PAETH ? 0xFF : 0;
        group->uses_corner[i] = filter == PNG_ROW_PAETH ? 0xFF : 0;
        group->averages[i] = filter == PNG_ROW_AVERAGE ? 0xFF : 0;
    }
    return filter <= PNG_ROW_PAETH;
}

bool image_png_unfilter(const uint8_t *filtered, size_t channels, const image_rows *rows) {
    size_t input_size = channels * rows->width;
    size_t output_size = (size_t)4 * rows->width;
    size_t stride = MARGIN + output_size + MARGIN;
    uint8_t *memory = calloc(BAND + 1 + BAND, stride);
    if (!memory) {
        return false;
    }
    band work = {memory + MARGIN, memory + MARGIN + (BAND + 1) * stride, (ptrdiff_t)stride};
    bool known = true;
    for (uint32_t top = 0; known && top < rows->height; top += BAND) {
        uint32_t count = rows->height - top < BAND ? rows->height - top : BAND;
        for (uint32_t row = 0; row < count; row++, filtered += 1 + input_size) {
            known &= set_filter(&work, row, filtered[0]);
            memcpy(work.filtered + row * stride, filtered + 1, input_size);
        }
        unfilter_band(work, (ptrdiff_t)channels, rows->width);
        for (uint32_t row = 0; row < count; row++) {
            memcpy(image_row(rows, top + row), work.pixels + row * stride, output_size);
        }
        memcpy(work.pixels - stride, work.pixels + (BAND - 1) * stride, output_size);
    }
    free(memory);
    return known;
}
