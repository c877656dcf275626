// Reads Truevision TGA: colour, grey or indexed pixels, plain or in runs. It has no signature, so
// it is known by a header that makes sense.
#include "base/vector.h"
#include "image/packed.h"

enum {
    KIND_INDEXED = 1,
    KIND_COLOR = 2,
    KIND_GREY = 3,
    KIND_IN_RUNS = 8, // Added to any of those.

    RIGHT_FIRST = 0x10,
    TOP_FIRST = 0x20,
    INTERLEAVED = 0xC0,

    PACKET_REPEATS = 0x80,
    LONGEST_PACKET = 128,
};

typedef struct tga_header {
    uint32_t kind;
    bool in_runs;
    uint32_t has_palette, palette_first, palette_count, palette_bits;
    uint32_t width, height, bits, flags;
} tga_header;

static tga_header read_header(reader *file) {
    tga_header header = {0};
    size_t comment_size = read_u8(file);
    header.has_palette = read_u8(file);
    header.kind = read_u8(file);
    header.in_runs = header.kind & KIND_IN_RUNS;
    header.kind &= ~(uint32_t)KIND_IN_RUNS;
    header.palette_first = read_u16(file);
    header.palette_count = read_u16(file);
    header.palette_bits = read_u8(file);
    read_u32(file); // Its place on the screen.
    header.width = read_u16(file);
    header.height = read_u16(file);
    header.bits = read_u8(file);
    header.flags = read_u8(file);
    read_bytes(file, comment_size);
    return header;
}

static bool holds_color(uint32_t bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool recognise(reader file) {
    tga_header header = read_header(&file);
    if (file.failed || header.has_palette > 1 || header.flags & INTERLEAVED ||
        (header.has_palette && !holds_color(header.palette_bits))) {
        return false;
    }
    return (header.kind == KIND_INDEXED && header.has_palette && header.bits == 8) ||
           (header.kind == KIND_COLOR && holds_color(header.bits)) ||
           (header.kind == KIND_GREY && (header.bits == 8 || header.bits == 16));
}

static bool probe(reader file, image_header *result, dio_error *error) {
    (void)error;
    tga_header header = read_header(&file);
    uint64_t count = (uint64_t)header.width * header.height;
    uint64_t size = (header.bits + 7) / 8;
    *result = (image_header){header.width, header.height,
                             header.in_runs ? count / LONGEST_PACKET * (1 + size) : count * size};
    return true;
}

// Moves past the palette, which a file of any kind may have.
static packed_format read_format(reader *file, const tga_header *header) {
    packed_format entries = packed_true_color(header->palette_bits);
    size_t count = header->has_palette ? header->palette_count : 0;
    const uint8_t *palette = read_bytes(file, count * entries.bits / 8);
    if (header->kind == KIND_COLOR) {
        return packed_true_color(header->bits);
    }
    if (header->kind == KIND_GREY) {
        return (packed_format){header->bits, {0xFF, 0xFF, 0xFF, header->bits == 16 ? 0xFF00 : 0}};
    }
    packed_format format = {header->bits};
    size_t first = header->palette_first;
    if (palette && first < COUNT_OF(format.palette)) {
        packed_unpack(&entries, palette, MIN(count, COUNT_OF(format.palette) - first),
                      format.palette[first]);
    }
    return format;
}

// What is left of a packet, which may go on into the next row.
typedef struct tga_packet {
    size_t count;
    const uint8_t *bytes;
    size_t step; // Zero where one pixel repeats.
} tga_packet;

static tga_packet read_packet(reader *file, const tga_header *header, size_t size) {
    uint8_t code = header->in_runs ? read_u8(file) : 0;
    size_t count = header->in_runs ? code % LONGEST_PACKET + 1U : header->width;
    bool repeats = code & PACKET_REPEATS;
    return (tga_packet){count, read_bytes(file, repeats ? size : count * size), repeats ? 0 : size};
}

// Gathers a row's pixels as the file packs them.
static bool read_row(reader *file, const tga_header *header, tga_packet *packet, uint8_t *row) {
    size_t size = (header->bits + 7) / 8;
    for (size_t x = 0; x < header->width; x++, packet->count--, packet->bytes += packet->step) {
        if (packet->count == 0) {
            *packet = read_packet(file, header, size);
        }
        if (!packet->bytes) {
            return false;
        }
        uint8_t *pixel = row + size * (header->flags & RIGHT_FIRST ? header->width - 1 - x : x);
        for (size_t i = 0; i < size; i++) {
            pixel[i] = packet->bytes[i];
        }
    }
    return true;
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    tga_header header = read_header(&file);
    packed_format format = read_format(&file, &header);
    uint8_t *packed = calloc(rows->width, 4);
    if (!packed) {
        return FAIL_MEMORY(error);
    }
    tga_packet packet = {0};
    uint32_t y = 0;
    for (; y < rows->height && read_row(&file, &header, &packet, packed); y++) {
        packed_unpack(&format, packed, rows->width,
                      image_row(rows, header.flags & TOP_FIRST ? y : rows->height - 1 - y));
    }
    free(packed);
    if (y < rows->height) {
        return FAIL(error, DIO_BAD_FILE, "row %u is cut short", y);
    }
    packed_drop_unused_alpha(rows);
    return true;
}

const image_decoder image_tga_decoder = {"TGA", DIO_SAMPLE_U8, recognise, probe, decode};
