// Reads PNG. Nearly every texture is 8-bit RGB or RGBA and not interlaced, and those are inflated
// in one call to libdeflate. Every other file, sound or not, goes to libpng.
#include <libdeflate.h>

#include "base/os/pages.h"
#include "image/png/png.h"

enum {
    DEFLATE_BEST_RATIO = 1032
};

typedef struct png_header {
    uint32_t width;
    uint32_t height;
    uint8_t depth;
    uint8_t colour;
    bool plain; // The only defined compression and filter methods, and no interlacing.
} png_header;

typedef struct png_chunk {
    const uint8_t *type;
    reader data;
    uint32_t checksum;
} png_chunk;

static uint32_t read_big_endian(reader *file) {
    return __builtin_bswap32(read_u32(file));
}

static bool read_chunk(reader *file, png_chunk *chunk) {
    uint32_t size = read_big_endian(file);
    chunk->type = read_bytes(file, 4);
    chunk->data = read_part(file, size);
    chunk->checksum = read_big_endian(file);
    return chunk->type && !file->failed;
}

static bool chunk_is(const png_chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

static bool chunk_is_intact(const png_chunk *chunk) {
    return libdeflate_crc32(0, chunk->type, 4 + chunk->data.size) == chunk->checksum;
}

static bool read_header(reader *file, png_header *header, dio_error *error) {
    png_chunk chunk;
    if (!image_skip_text(file, PNG_SIGNATURE) || !read_chunk(file, &chunk) ||
        !chunk_is(&chunk, "IHDR") || chunk.data.size != 13 || !chunk_is_intact(&chunk)) {
        return FAIL(error, DIO_BAD_FILE, "the IHDR chunk is missing or damaged");
    }
    header->width = read_big_endian(&chunk.data);
    header->height = read_big_endian(&chunk.data);
    header->depth = read_u8(&chunk.data);
    header->colour = read_u8(&chunk.data);
    uint16_t methods = read_u16(&chunk.data);
    header->plain = methods == 0 && read_u8(&chunk.data) == 0;
    return true;
}

// Joins the IDAT chunks. False if the file is damaged, or has a colour that stands for transparent.
static bool gather_stream(reader file, image_bytes *stream) {
    if (!ARRAY_RESERVE(*stream, file.size)) {
        return false;
    }
    pages_prefer_huge(stream->at, file.size);
    png_chunk chunk;
    while (read_chunk(&file, &chunk) && !chunk_is(&chunk, "tRNS")) {
        if (chunk_is(&chunk, "IEND")) {
            return true;
        }
        if (chunk_is(&chunk, "IDAT") &&
            !(chunk_is_intact(&chunk) &&
              image_append(stream, chunk.data.bytes, chunk.data.size, NULL))) {
            return false;
        }
    }
    return false;
}

static bool inflate_exactly(const image_bytes *stream, uint8_t *inflated, size_t size) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool inflated_all =
        inflater && libdeflate_zlib_decompress(inflater, stream->at, stream->count, inflated, size,
                                               NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return inflated_all;
}

static bool decode_common(reader chunks, size_t channels, const image_rows *rows) {
    size_t filtered_size = (1 + channels * rows->width) * rows->height;
    // Filtered RGB fits at the end of the rows that it will become, and unfiltering never overtakes
    // it. That saves touching as much memory again.
    bool in_place = channels == 3 && rows->stride == (size_t)4 * rows->width;
    uint8_t *scratch = in_place ? NULL : malloc(filtered_size);
    pages_prefer_huge(scratch, filtered_size);
    uint8_t *filtered = in_place ? image_row(rows, rows->height) - filtered_size : scratch;

    image_bytes stream = {0};
    bool inflated = filtered && gather_stream(chunks, &stream) &&
                    inflate_exactly(&stream, filtered, filtered_size);
    ARRAY_FREE(stream);
    bool decoded = inflated && image_png_unfilter(filtered, channels, rows);
    free(scratch);
    return decoded;
}

static bool recognise(reader file) {
    return image_skip_text(&file, PNG_SIGNATURE);
}

static bool probe(reader file, image_header *header, dio_error *error) {
    png_header found;
    if (!read_header(&file, &found, error)) {
        return false;
    }
    uint64_t least_bits = (uint64_t)found.width * found.height * found.depth;
    *header = (image_header){found.width, found.height, least_bits / 8 / DEFLATE_BEST_RATIO};
    return true;
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    reader chunks = file;
    png_header header;
    if (!read_header(&chunks, &header, error)) {
        return false;
    }
    bool common = header.plain && header.depth == 8 &&
                  (header.colour == PNG_RGB || header.colour == PNG_RGBA);
    return (common && decode_common(chunks, header.colour == PNG_RGB ? 3 : 4, rows)) ||
           image_png_decode_general(file, rows, error);
}

const image_decoder image_png_decoder = {"PNG", DIO_SAMPLE_U8, recognise, probe, decode};
