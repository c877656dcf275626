// Reads Radiance pictures: three mantissas and a shared exponent for each pixel (Ward, "Real
// Pixels", Graphics Gems II). EXPOSURE lines are ignored, as the tools that make environments do.
#include <math.h>

#include "image/format.h"

enum {
    LONGEST_RUN = 127
};

typedef struct hdr_layout {
    uint32_t width;
    uint32_t height;
    bool bottom_first;
} hdr_layout;

// The next line without its end, failed if there is no whole one.
static reader read_line(reader *file) {
    const uint8_t *start = file->bytes + file->position;
    const uint8_t *end = memchr(start, '\n', reader_left(file));
    reader line = read_part(file, end ? (size_t)(end - start) : SIZE_MAX);
    read_u8(file);
    return line;
}

// Zero if there are no digits. A number too large for 32 bits stays large.
static uint32_t read_decimal(reader *line) {
    uint64_t value = 0;
    while (reader_left(line) > 0 && (unsigned)(line->bytes[line->position] - '0') < 10) {
        value = 10 * value + (unsigned)(read_u8(line) - '0');
        value = value < UINT32_MAX ? value : UINT32_MAX;
    }
    return (uint32_t)value;
}

static bool read_header(reader *file, hdr_layout *layout, dio_error *error) {
    for (reader line = read_line(file); line.size > 0; line = read_line(file)) {
        if (image_skip_text(&line, "FORMAT=") && !image_skip_text(&line, "32-bit_rle_rgbe")) {
            return FAIL(error, DIO_UNSUPPORTED, "the only FORMAT that is read is 32-bit_rle_rgbe");
        }
    }
    reader line = read_line(file);
    layout->bottom_first = image_skip_text(&line, "+Y ");
    bool has_height = layout->bottom_first || image_skip_text(&line, "-Y ");
    layout->height = read_decimal(&line);
    bool has_width = image_skip_text(&line, " +X ");
    layout->width = read_decimal(&line);
    return (has_height && has_width) ||
           FAIL(error, DIO_BAD_FILE, "it should end with a line such as \"-Y 512 +X 1024\"");
}

// One of a row's four bytes for every pixel, as runs and stretches of literal values.
static bool read_plane(reader *file, uint8_t *plane, size_t width) {
    for (size_t x = 0; x < width;) {
        size_t code = read_u8(file);
        bool run = code > 128;
        size_t count = run ? code - 128 : code;
        const uint8_t *values = read_bytes(file, run ? 1 : count);
        if (!values || count == 0 || count > width - x) {
            return false;
        }
        for (size_t i = 0; i < count; i++, x++) {
            plane[4 * x] = values[run ? 0 : i];
        }
    }
    return true;
}

static bool read_row(reader *file, uint8_t *rgbe, size_t width) {
    reader planes = *file;
    const uint8_t *mark = read_bytes(&planes, 4);
    if (width >= 8 && mark && mark[0] == 2 && mark[1] == 2 && mark[2] < 128) {
        *file = planes;
        bool whole = (size_t)(mark[2] << 8 | mark[3]) == width;
        for (int plane = 0; whole && plane < 4; plane++) {
            whole = read_plane(file, rgbe + plane, width);
        }
        return whole;
    }
    const uint8_t *flat = read_bytes(file, 4 * width);
    if (flat) {
        memcpy(rgbe, flat, 4 * width);
    }
    return flat != NULL;
}

static void row_to_floats(const uint8_t *rgbe, size_t width, const float scales[256],
                          uint8_t *row) {
    for (size_t x = 0; x < width; x++, rgbe += 4) {
        float scale = scales[rgbe[3]];
        float pixel[4] = {(float)rgbe[0] * scale, (float)rgbe[1] * scale, (float)rgbe[2] * scale,
                          1};
        memcpy(row + x * sizeof pixel, pixel, sizeof pixel);
    }
}

static bool recognise(reader file) {
    return image_skip_text(&file, "#?");
}

static bool probe(reader file, image_header *header, dio_error *error) {
    hdr_layout layout;
    if (!read_header(&file, &layout, error)) {
        return false;
    }
    // A run takes two bytes in each of four planes.
    uint64_t least_bytes = (uint64_t)layout.width * layout.height / LONGEST_RUN * 8;
    *header = (image_header){layout.width, layout.height, least_bytes};
    return true;
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    hdr_layout layout;
    if (!read_header(&file, &layout, error)) {
        return false;
    }
    uint8_t *rgbe = calloc(rows->width, 4);
    if (!rgbe) {
        return FAIL_MEMORY(error);
    }
    float scales[256] = {0};
    for (int exponent = 1; exponent < 256; exponent++) {
        scales[exponent] = ldexpf(1, exponent - (128 + 8));
    }
    uint32_t y = 0;
    for (; y < rows->height && read_row(&file, rgbe, rows->width); y++) {
        uint8_t *row = image_row(rows, layout.bottom_first ? rows->height - 1 - y : y);
        row_to_floats(rgbe, rows->width, scales, row);
    }
    free(rgbe);
    return y == rows->height || FAIL(error, DIO_BAD_FILE, "row %u is damaged or cut short", y);
}

const image_decoder image_hdr_decoder = {"Radiance HDR", DIO_SAMPLE_F32, recognise, probe, decode};
