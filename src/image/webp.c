// WebP, through libwebp. Pictures are written without loss.
#include <webp/decode.h>
#include <webp/encode.h>

#include "base/os/library.h"
#include "image/format.h"

#define LIBWEBP_FUNCTIONS(X)                                                                       \
    X(WebPGetFeaturesInternal) X(WebPDecodeRGBAInto) X(WebPEncodeLosslessRGBA) X(WebPFree)
LIBRARY_DEFINE(libwebp, LIBWEBP_FUNCTIONS)

static bool load_libwebp(dio_error *error) {
    return library_load(&libwebp_library, WEBP_SONAME, "WebP", error);
}

static bool recognise(reader file) {
    return image_skip_text(&file, "RIFF") && read_bytes(&file, 4) && image_skip_text(&file, "WEBP");
}

static bool probe(reader file, image_header *header, dio_error *error) {
    if (!load_libwebp(error)) {
        return false;
    }
    WebPBitstreamFeatures features;
    if (libwebp.WebPGetFeaturesInternal(file.bytes, file.size, &features,
                                        WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK) {
        return FAIL(error, DIO_BAD_FILE, "it is damaged or cut short");
    }
    if (features.has_animation) {
        return FAIL(error, DIO_UNSUPPORTED, "this is an animation, and only still images are read");
    }
    // A flat colour of any size takes a few bytes, so the size sets no least length.
    *header = (image_header){(uint32_t)features.width, (uint32_t)features.height};
    return true;
}

static bool decode(reader file, const image_rows *rows, dio_error *error) {
    return libwebp.WebPDecodeRGBAInto(file.bytes, file.size, rows->first,
                                      rows->stride * rows->height, (int)rows->stride) ||
           FAIL(error, DIO_BAD_FILE, "they are damaged or cut short");
}

const image_decoder image_webp_decoder = {"WebP", DIO_SAMPLE_U8, recognise, probe, decode};

bool image_webp_encode(const dio_image *image, image_bytes *file, dio_error *error) {
    if (image->width > WEBP_MAX_DIMENSION || image->height > WEBP_MAX_DIMENSION) {
        return FAIL(error, DIO_PAST_LIMIT, "the image is %ux%u, and WebP holds %d along a side",
                    image->width, image->height, WEBP_MAX_DIMENSION);
    }
    dio_image rgba = {image->width, image->height, .channels = 4};
    if (!load_libwebp(error) || !image_allocate(&rgba, error)) {
        return false;
    }
    size_t stride = (size_t)4 * rgba.width;
    for (uint32_t y = 0; y < rgba.height; y++) {
        image_row_to_rgba(image, y, (uint8_t *)rgba.pixels + stride * y);
    }
    uint8_t *bytes = NULL;
    size_t size = libwebp.WebPEncodeLosslessRGBA(rgba.pixels, (int)rgba.width, (int)rgba.height,
                                                 (int)stride, &bytes);
    dio_image_free(&rgba);
    bool encoded = size > 0 ? image_append(file, bytes, size, error) : FAIL_MEMORY(error);
    libwebp.WebPFree(bytes);
    return encoded;
}
