// Writes PNG quickly: each row as its difference from the one above, at a low level of deflate.
#include <libdeflate.h>

#include "image/png/png.h"

enum {
    DEFLATE_LEVEL = 1,
    CHUNK_PREFIX = 8, // A chunk's length and type.
};

static void store_big_endian(uint8_t *bytes, uint32_t value) {
    uint32_t swapped = __builtin_bswap32(value);
    memcpy(bytes, &swapped, sizeof swapped);
}

// Where the data of the next chunk goes; NULL if memory ran out.
static uint8_t *begin_chunk(image_bytes *file, size_t most_bytes) {
    bool reserved = ARRAY_RESERVE(*file, file->count + CHUNK_PREFIX + most_bytes + 4);
    return reserved ? file->at + file->count + CHUNK_PREFIX : NULL;
}

static void end_chunk(image_bytes *file, const char type[4], size_t size) {
    uint8_t *chunk = file->at + file->count;
    store_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    store_big_endian(chunk + CHUNK_PREFIX + size, libdeflate_crc32(0, chunk + 4, 4 + size));
    file->count += CHUNK_PREFIX + size + 4;
}

static bool write_header(const dio_image *image, image_bytes *file) {
    static const png_colour COLOURS[] = {PNG_GREY, PNG_GREY_ALPHA, PNG_RGB, PNG_RGBA};
    uint8_t fields[13] = {[8] = 8, [9] = COLOURS[image->channels - 1]};
    store_big_endian(fields, image->width);
    store_big_endian(fields + 4, image->height);
    uint8_t *data = begin_chunk(file, sizeof fields);
    if (data) {
        memcpy(data, fields, sizeof fields);
        end_chunk(file, "IHDR", sizeof fields);
    }
    return data != NULL;
}

static void subtract_rows(const uint8_t *row, const uint8_t *above, size_t size,
                          uint8_t *restrict difference) {
    size_t done = 0;
    for (; done + 16 <= size; done += 16) { // A fixed count becomes one vector operation.
        for (size_t i = 0; i < 16; i++) {
            difference[done + i] = (uint8_t)(row[done + i] - above[done + i]);
        }
    }
    for (; done < size; done++) {
        difference[done] = (uint8_t)(row[done] - above[done]);
    }
}

static void filter_rows(const dio_image *image, size_t row_size, uint8_t *filtered) {
    const uint8_t *row = image->pixels;
    filtered[0] = PNG_ROW_NONE;
    memcpy(filtered + 1, row, row_size);
    for (uint32_t y = 1; y < image->height; y++) {
        row += row_size;
        filtered += 1 + row_size;
        filtered[0] = PNG_ROW_UP;
        subtract_rows(row, row - row_size, row_size, filtered + 1);
    }
}

static bool write_deflated(const uint8_t *filtered, size_t size, image_bytes *file) {
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    if (!deflater) {
        return false;
    }
    size_t bound = libdeflate_zlib_compress_bound(deflater, size);
    uint8_t *data = begin_chunk(file, bound);
    if (data) {
        end_chunk(file, "IDAT", libdeflate_zlib_compress(deflater, filtered, size, data, bound));
    }
    libdeflate_free_compressor(deflater);
    return data != NULL;
}

static bool write_pixels(const dio_image *image, image_bytes *file) {
    size_t row_size = (size_t)image->channels * image->width;
    size_t size = (1 + row_size) * image->height;
    uint8_t *filtered = malloc(size);
    if (!filtered) {
        return false;
    }
    filter_rows(image, row_size, filtered);
    bool written = write_deflated(filtered, size, file);
    free(filtered);
    return written;
}

bool image_png_encode(const dio_image *image, image_bytes *file, dio_error *error) {
    if (!image_append(file, PNG_SIGNATURE, sizeof PNG_SIGNATURE - 1, error) ||
        !write_header(image, file) || !write_pixels(image, file) || !begin_chunk(file, 0)) {
        return FAIL_MEMORY(error);
    }
    end_chunk(file, "IEND", 0);
    return true;
}
