// Chooses a file's format, by its contents when reading and by its name when writing.
#include "image/image.h"

#include "base/blob.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "image/format.h"

// TGA has no signature, and so comes last.
static const image_decoder *const DECODERS[] = {
    &image_png_decoder, &image_jpeg_decoder, &image_webp_decoder, &image_hdr_decoder,
    &image_exr_decoder, &image_bmp_decoder,  &image_tga_decoder,
};

enum {
    HOLDS_BYTES = 1 << 0, // 8-bit samples.
    HOLDS_WORDS = 1 << 1, // Floats and ids.
};

typedef struct output_format {
    const char *extension;
    image_encoder *encode;
    unsigned holds;
} output_format;

static const output_format OUTPUT_FORMATS[] = {
    {".png", image_png_encode, HOLDS_BYTES},
    {".jpg", image_jpeg_encode, HOLDS_BYTES},
    {".jpeg", image_jpeg_encode, HOLDS_BYTES},
    {".webp", image_webp_encode, HOLDS_BYTES},
    {".exr", image_exr_encode, HOLDS_WORDS},
    {".npy", image_npy_encode, HOLDS_BYTES | HOLDS_WORDS},
};

size_t image_byte_count(const dio_image *image) {
    size_t sample_size = image->type == DIO_SAMPLE_U8 ? 1 : 4;
    return sample_size * image->channels * image->width * image->height;
}

bool image_allocate(dio_image *image, dio_error *error) {
    size_t size = image_byte_count(image);
    image->pixels = malloc(size > 0 ? size : 1);
    return image->pixels || FAIL_MEMORY(error);
}

void dio_image_free(dio_image *image) {
    if (image) {
        free(image->pixels);
        *image = (dio_image){0};
    }
}

static bool check_size(uint32_t width, uint32_t height, dio_code empty_code, dio_error *error) {
    if (width == 0 || height == 0) {
        return FAIL(error, empty_code, "the image is %ux%u, so it has no pixels", width, height);
    }
    if (width > LIMIT_TEXTURE_SIDE || height > LIMIT_TEXTURE_SIDE) {
        return FAIL(error, DIO_PAST_LIMIT, "the image is %ux%u, past the limit of %d along a side",
                    width, height, LIMIT_TEXTURE_SIDE);
    }
    return true;
}

static bool read_header(const image_decoder *decoder, reader file, dio_image *image,
                        dio_error *error) {
    image_header header = {0};
    if (!decoder->probe(file, &header, error) ||
        !check_size(header.width, header.height, DIO_BAD_FILE, error)) {
        return false;
    }
    if (file.size < header.least_bytes) {
        return FAIL(error, DIO_BAD_FILE, "%zu bytes are too few for %ux%u pixels", file.size,
                    header.width, header.height);
    }
    *image = (dio_image){header.width, header.height, .channels = 4, .type = decoder->type};
    return true;
}

// The decoder for a file whose header is sound, or NULL.
static const image_decoder *open_file(reader file, dio_image *header, dio_error *error) {
    for (size_t i = 0; file.bytes && i < COUNT_OF(DECODERS); i++) {
        if (!DECODERS[i]->recognise(file)) {
            continue;
        }
        if (!read_header(DECODERS[i], file, header, error)) {
            error_prefix(error, "%s header", DECODERS[i]->name);
            return NULL;
        }
        return DECODERS[i];
    }
    error_set(error, DIO_UNSUPPORTED,
              "not a PNG, JPEG, WebP, TGA, BMP, Radiance HDR or OpenEXR image");
    return NULL;
}

bool image_probe(const void *bytes, size_t size, dio_image *header, dio_error *error) {
    return open_file(reader_of(bytes, size), header, error) != NULL;
}

bool image_decode_into(const void *bytes, size_t size, void *pixels, size_t stride,
                       dio_error *error) {
    reader file = reader_of(bytes, size);
    dio_image header;
    const image_decoder *decoder = open_file(file, &header, error);
    if (!decoder) {
        return false;
    }
    image_rows rows = {header.width, header.height, pixels, stride};
    return decoder->decode(file, &rows, error) || FAIL_AT(error, "%s pixels", decoder->name);
}

bool dio_image_decode(const void *bytes, size_t size, dio_image *image, dio_error *error) {
    if (!image) {
        return FAIL(error, DIO_BAD_ARGUMENT, "there is no image to decode into");
    }
    *image = (dio_image){0};
    bool decoded = image_probe(bytes, size, image, error) && image_allocate(image, error) &&
                   image_decode_into(bytes, size, image->pixels,
                                     image_byte_count(image) / image->height, error);
    if (!decoded) {
        dio_image_free(image);
    }
    return decoded;
}

bool dio_image_load(const char *path, dio_image *image, dio_error *error) {
    if (!path || !image) {
        return FAIL(error, DIO_BAD_ARGUMENT, "loading an image takes a path and an image to fill");
    }
    *image = (dio_image){0};
    const void *bytes = file_read(path, error);
    if (!bytes) {
        return false;
    }
    bool decoded = dio_image_decode(bytes, blob_size(bytes), image, error);
    blob_release(bytes);
    return decoded || FAIL_AT(error, "%s", path);
}

static bool check_writable(const dio_image *image, const output_format *format, dio_error *error) {
    if (!image->pixels || image->channels < 1 || image->channels > 4 ||
        (unsigned)image->type > DIO_SAMPLE_U32) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "an image needs pixels, one to four channels and a known sample type");
    }
    if (image->type == DIO_SAMPLE_U8 && !(format->holds & HOLDS_BYTES)) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "%s holds floats or ids; write 8-bit colour as .png, .jpg, .webp or .npy",
                    format->extension);
    }
    if (image->type != DIO_SAMPLE_U8 && !(format->holds & HOLDS_WORDS)) {
        return FAIL(error, DIO_BAD_ARGUMENT,
                    "%s holds 8-bit colour; write floats and ids as .exr or .npy",
                    format->extension);
    }
    return check_size(image->width, image->height, DIO_BAD_ARGUMENT, error);
}

static bool encode(const dio_image *image, const char *name, image_bytes *file, dio_error *error) {
    for (size_t i = 0; i < COUNT_OF(OUTPUT_FORMATS); i++) {
        const output_format *format = &OUTPUT_FORMATS[i];
        if (path_has_extension(name, format->extension)) {
            return check_writable(image, format, error) && format->encode(image, file, error);
        }
    }
    return FAIL(error, DIO_UNSUPPORTED, "an image's name ends in .png, .jpg, .webp, .exr or .npy");
}

void *dio_image_encode(const dio_image *image, const char *name, size_t *size, dio_error *error) {
    if (!image || !name || !size) {
        error_set(error, DIO_BAD_ARGUMENT, "encoding takes an image, a name and a size to fill");
        return NULL;
    }
    image_bytes file = {0};
    if (!encode(image, name, &file, error)) {
        error_prefix(error, "%s", name);
        ARRAY_FREE(file);
    }
    *size = file.count;
    return file.at;
}

bool dio_image_save(const dio_image *image, const char *path, dio_error *error) {
    size_t size;
    void *bytes = dio_image_encode(image, path, &size, error);
    bool saved = bytes && file_write(path, bytes, size, error);
    free(bytes);
    return saved;
}
