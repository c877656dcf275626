// Reads Windows bitmaps: indexed pixels, plain or in runs, and colours of 16, 24 or 32 bits.
#include "base/vector.h"
#include "image/packed.h"

enum {
    FILE_HEADER_BYTES = 14,
    CORE_HEADER_BYTES = 12, // The oldest kind, with 16-bit sizes and 3-byte palette entries.
    INFO_HEADER_BYTES = 40,
    ALPHA_HEADER_BYTES = 56, // The shortest that has a mask for alpha.

    PLAIN = 0,
    RUNS_OF_8 = 1,
    RUNS_OF_4 = 2,
    MASKS = 3,
    MASKS_WITH_ALPHA = 6,

    END_OF_ROW = 0, // After a count of zero. 1 ends the picture.
    SKIP = 2,
    LONGEST_RUN = 255,
};

typedef struct bmp_layout {
    uint32_t width, height;
    bool top_first;
    bool in_runs;
    packed_format format;
    reader pixels;
} bmp_layout;

static bool is_known(uint32_t compression, uint32_t bits) {
    switch (compression) {
    case PLAIN:
        return bits == 24 || (bits <= 32 && __builtin_popcount(bits) == 1);
    case RUNS_OF_8:
        return bits == 8;
    case RUNS_OF_4:
        return bits == 4;
    case MASKS:
    case MASKS_WITH_ALPHA:
        return bits == 16 || bits == 32;
    default:
        return false;
    }
}

// The palette lies between the header and the pixels. What it lacks is black.
static void read_palette(reader entries, size_t entry_size, packed_format *format) {
    const packed_format opaque = packed_true_color(24);
    for (size_t i = 0; i < COUNT_OF(format->palette); i++) {
        const uint8_t *entry = read_bytes(&entries, entry_size);
        packed_unpack(&opaque, entry ? entry : (uint8_t[3]){0}, 1, format->palette[i]);
    }
}

static bool read_masks(reader *file, bool has_alpha, packed_format *format, dio_error *error) {
    for (int i = 0; i < 4; i++) {
        format->masks[i] = i < 3 || has_alpha ? read_u32(file) : 0;
    }
    return (format->masks[0] | format->masks[1] | format->masks[2]) != 0 ||
           FAIL(error, DIO_BAD_FILE, "its masks for red, green and blue are all empty");
}

static bool read_header(reader file, bmp_layout *layout, dio_error *error) {
    reader whole = file;
    read_bytes(&file, FILE_HEADER_BYTES - sizeof(uint32_t));
    uint32_t start = read_u32(&file);
    uint32_t header_size = read_u32(&file);
    bool is_core = header_size == CORE_HEADER_BYTES;
    uint32_t width = is_core ? read_u16(&file) : read_u32(&file);
    int64_t height = is_core ? read_u16(&file) : read_i32(&file);
    read_u16(&file); // Its one plane.
    uint32_t bits = read_u16(&file);
    uint32_t compression = is_core ? PLAIN : read_u32(&file);
    read_bytes(&file, is_core ? 0 : 5 * sizeof(uint32_t)); // Sizes and counts that may be zero.
    uint64_t end = FILE_HEADER_BYTES + (uint64_t)header_size;
    if (file.failed || start < end || start > whole.size) {
        return FAIL(error, DIO_BAD_FILE, "it is damaged or cut short");
    }
    if (!is_known(compression, bits)) {
        return FAIL(error, DIO_UNSUPPORTED, "compression %u of %u-bit pixels is not read",
                    compression, bits);
    }
    *layout = (bmp_layout){.width = width,
                           .height = (uint32_t)llabs(height),
                           .top_first = height < 0,
                           .in_runs = compression == RUNS_OF_8 || compression == RUNS_OF_4,
                           .format = bits > 8 ? packed_true_color(bits) : (packed_format){bits},
                           .pixels = reader_range(whole, start, whole.size - start, 1)};
    if (bits <= 8) {
        read_palette(reader_range(whole, end, start - end, 1), is_core ? 3 : 4, &layout->format);
    }
    return compression < MASKS ||
           read_masks(&file, compression == MASKS_WITH_ALPHA || header_size >= ALPHA_HEADER_BYTES,
                      &layout->format, error);
}

static uint8_t *row_of(const bmp_layout *layout, const image_rows *rows, uint32_t y) {
    return image_row(rows, layout->top_first ? y : rows->height - 1 - y);
}

// Rows are padded to four bytes, but not every program pads the last.
static bool read_plain(bmp_layout *layout, const image_rows *rows, dio_error *error) {
    size_t size = ((size_t)rows->width * layout->format.bits + 7) / 8;
    for (uint32_t y = 0; y < rows->height; y++) {
        const uint8_t *bytes = read_bytes(&layout->pixels, size);
        if (!bytes) {
            return FAIL(error, DIO_BAD_FILE, "row %u is cut short", y);
        }
        packed_unpack(&layout->format, bytes, rows->width, row_of(layout, rows, y));
        read_bytes(&layout->pixels, -size % 4);
    }
    return true;
}

// Pixels that the runs skip are transparent, and those past the end of a row are dropped.
static bool read_runs(bmp_layout *layout, const image_rows *rows, dio_error *error) {
    for (uint32_t y = 0; y < rows->height; y++) {
        memset(image_row(rows, y), 0, (size_t)4 * rows->width);
    }
    reader *file = &layout->pixels;
    size_t x = 0;
    for (uint32_t y = 0; y < rows->height;) {
        size_t count = read_u8(file);
        uint8_t code = read_u8(file);
        uint8_t repeated[LONGEST_RUN];
        const uint8_t *bytes = memset(repeated, code, count);
        if (count == 0 && code > SKIP) {
            count = code;
            bytes = read_bytes(file, (count * layout->format.bits + 15) / 16 * 2);
        }
        if (file->failed) {
            return FAIL(error, DIO_BAD_FILE, "row %u is cut short", y);
        }
        if (count > 0) {
            count = MIN(count, rows->width - x);
            packed_unpack(&layout->format, bytes, count, row_of(layout, rows, y) + 4 * x);
            x += count;
        } else if (code == SKIP) {
            x += read_u8(file);
            x = MIN(x, rows->width);
            y += read_u8(file);
        } else {
            x = 0;
            y = code == END_OF_ROW ? y + 1 : rows->height;
        }
    }
    return true;
}

static bool recognise(reader file) {
    bool is_marked = image_skip_text(&file, "BM") && read_bytes(&file, FILE_HEADER_BYTES - 2);
    uint32_t header_size = read_u32(&file);
    return is_marked && (header_size == CORE_HEADER_BYTES ||
                         (header_size >= INFO_HEADER_BYTES && header_size <= UINT8_MAX));
}

static bool probe(reader file, image_header *header, dio_error *error) {
    bmp_layout layout;
    if (!read_header(file, &layout, error)) {
        return false;
    }
    uint64_t count = (uint64_t)layout.width * layout.height;
    *header =
        (image_header){layout.width, layout.height,
                       layout.in_runs ? count / LONGEST_RUN * 2 : count / 8 * layout.format.bits};
    return true;
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    bmp_layout layout;
    if (!read_header(file, &layout, error) ||
        !(layout.in_runs ? read_runs : read_plain)(&layout, rows, error)) {
        return false;
    }
    packed_drop_unused_alpha(rows);
    return true;
}

const image_decoder image_bmp_decoder = {"BMP", DIO_SAMPLE_U8, recognise, probe, decode};
