// What each file format gives to image.c, which chooses among them and checks what is common.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/reader.h"
#include "image/image.h"

typedef ARRAY(uint8_t) image_bytes;

// Where decoded pixels go: four channels each, of the size and type that the header gave.
typedef struct image_rows {
    uint32_t width;
    uint32_t height;
    uint8_t *first;
    size_t stride;
} image_rows;

typedef struct image_header {
    uint32_t width;
    uint32_t height;
    uint64_t least_bytes; // No shorter file can hold these pixels.
} image_header;

typedef struct image_decoder {
    const char *name;
    dio_sample_type type;
    bool (*recognise)(reader file);
    bool (*probe)(reader file, image_header *header, dio_error *error);
    bool (*decode)(reader file, const image_rows *rows, dio_error *error);
} image_decoder;

extern const image_decoder image_png_decoder;
extern const image_decoder image_jpeg_decoder;
extern const image_decoder image_webp_decoder;
extern const image_decoder image_hdr_decoder;
extern const image_decoder image_exr_decoder;
extern const image_decoder image_bmp_decoder;
extern const image_decoder image_tga_decoder;

// Fills an empty `file`, which the caller frees even after a failure. The image has pixels, one to
// four channels, and a sample type that the format holds.
typedef bool image_encoder(const dio_image *image, image_bytes *file, dio_error *error);

image_encoder image_png_encode;
image_encoder image_jpeg_encode;
image_encoder image_webp_encode;
image_encoder image_exr_encode;
image_encoder image_npy_encode;

static inline uint8_t *image_row(const image_rows *rows, uint32_t y) {
    return rows->first + y * rows->stride;
}

// Moves past `text` if that is what comes next.
static inline bool image_skip_text(reader *file, const char *text) {
    size_t length = strlen(text);
    return length <= reader_left(file) && memcmp(file->bytes + file->position, text, length) == 0 &&
           read_bytes(file, length);
}

bool image_append(image_bytes *file, const void *bytes, size_t size, dio_error *error);

// Row `y` of an 8-bit image of grey, grey and alpha, RGB or RGBA, as RGBA.
void image_row_to_rgba(const dio_image *image, uint32_t y, uint8_t *rgba);
