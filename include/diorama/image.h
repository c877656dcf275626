// Pictures in memory and in files.
#pragma once

#include "diorama/error.h"

typedef enum dio_sample_type {
    DIO_SAMPLE_U8,
    DIO_SAMPLE_F32,
    DIO_SAMPLE_U32,
} dio_sample_type;

// Rows run from the top, with no padding. A zeroed image is an empty one.
typedef struct dio_image {
    uint32_t width;
    uint32_t height;
    uint32_t channels;
    dio_sample_type type;
    void *pixels;
} dio_image;

// Reads PNG, JPEG, WebP, TGA or BMP as four 8-bit channels, and Radiance HDR or OpenEXR as four
// floats. The contents tell the format, and may be untrusted.
DIO_API bool dio_image_load(const char *path, dio_image *image, dio_error *error);
DIO_API bool dio_image_decode(const void *bytes, size_t size, dio_image *image, dio_error *error);

// Writes the format that the path's extension names: .png, .jpg and .webp hold 8-bit colour, .exr
// floats or ids, and .npy anything. The file appears whole or not at all.
DIO_API bool dio_image_save(const dio_image *image, const char *path, dio_error *error);

// Gives what dio_image_save would write as bytes, which dio_free frees. `name` is a path or just an
// extension, such as ".png".
DIO_API void *dio_image_encode(const dio_image *image, const char *name, size_t *size,
                               dio_error *error);

// Frees the pixels and zeroes the image.
DIO_API void dio_image_free(dio_image *image);
