// NumPy's array files, version 1.0: a Python dictionary as text, then the samples.
#include <stdio.h>

#include "image/format.h"

enum {
    HEADER_BYTES = 128, // The samples start at a multiple of 64.
    PREAMBLE_BYTES = 10,
};

bool image_npy_encode(const dio_image *image, image_bytes *file, dio_error *error) {
    static const char *const TYPES[] = {
        [DIO_SAMPLE_U8] = "|u1", [DIO_SAMPLE_F32] = "<f4", [DIO_SAMPLE_U32] = "<u4"};
    char channels[16] = "";
    if (image->channels > 1) {
        snprintf(channels, sizeof channels, ", %u", image->channels);
    }

    char header[HEADER_BYTES] = {
        '\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - PREAMBLE_BYTES, 0};
    size_t length = PREAMBLE_BYTES;
    length += (size_t)snprintf(header + length, sizeof header - length,
                               "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u%s), }",
                               TYPES[image->type], image->height, image->width, channels);
    memset(header + length, ' ', sizeof header - length);
    header[HEADER_BYTES - 1] = '\n';
    return image_append(file, header, sizeof header, error) &&
           image_append(file, image->pixels, image_byte_count(image), error);
}
