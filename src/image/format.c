#include "image/format.h"

bool image_append(image_bytes *file, const void *bytes, size_t size, dio_error *error) {
    if (!ARRAY_RESERVE(*file, file->count + size)) {
        return FAIL_MEMORY(error);
    }
    memcpy(file->at + file->count, bytes, size);
    file->count += size;
    return true;
}

void image_row_to_rgba(const dio_image *image, uint32_t y, uint8_t *rgba) {
    size_t channels = image->channels;
    const uint8_t *pixel = (const uint8_t *)image->pixels + channels * image->width * y;
    for (uint32_t x = 0; x < image->width; x++, pixel += channels, rgba += 4) {
        for (int channel = 0; channel < 3; channel++) {
            rgba[channel] = pixel[channels < 3 ? 0 : channel];
        }
        rgba[3] = channels % 2 == 0 ? pixel[channels - 1] : 255;
    }
}
