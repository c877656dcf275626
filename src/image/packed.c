#include "image/packed.h"

packed_format packed_true_color(uint32_t bits) {
    if (bits <= 16) {
        return (packed_format){16, {0x7C00, 0x3E0, 0x1F}};
    }
    return (packed_format){bits, {0xFF0000, 0xFF00, 0xFF, bits == 32 ? 0xFF000000 : 0}};
}

// The first pixel of a byte is in its highest bits.
static void unpack_indices(const packed_format *format, const uint8_t *bytes, size_t count,
                           uint8_t *rgba) {
    size_t bits = format->bits;
    for (size_t i = 0; i < count; i++) {
        unsigned index = bytes[i * bits / 8] >> (8 - bits - i * bits % 8) & ((1U << bits) - 1);
        memcpy(rgba + 4 * i, format->palette[index], 4);
    }
}

static void unpack_channel(uint32_t mask, size_t size, const uint8_t *bytes, size_t count,
                           uint8_t *channel) {
    int shift = __builtin_ctz(mask);
    if (mask >> shift == 0xFF && shift % 8 == 0 && (size_t)shift < 8 * size) {
        for (size_t i = 0; i < count; i++) {
            channel[4 * i] = bytes[i * size + shift / 8];
        }
        return;
    }
    uint64_t largest = mask >> shift;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, bytes + i * size, size);
        channel[4 * i] =
            (uint8_t)((((word & mask) >> shift) * UINT64_C(255) + largest / 2) / largest);
    }
}

void packed_unpack(const packed_format *format, const uint8_t *bytes, size_t count, uint8_t *rgba) {
    const uint32_t *masks = format->masks;
    if (!(masks[0] | masks[1] | masks[2] | masks[3])) {
        unpack_indices(format, bytes, count, rgba);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(rgba + 4 * i, (uint8_t[]){0, 0, 0, 255}, 4);
    }
    for (int channel = 0; channel < 4; channel++) {
        if (masks[channel]) {
            unpack_channel(masks[channel], format->bits / 8, bytes, count, rgba + channel);
        }
    }
}

void packed_drop_unused_alpha(const image_rows *rows) {
    for (uint32_t y = 0; y < rows->height; y++) {
        for (size_t x = 0; x < rows->width; x++) {
            if (image_row(rows, y)[4 * x + 3] != 0) {
                return;
            }
        }
    }
    for (uint32_t y = 0; y < rows->height; y++) {
        for (size_t x = 0; x < rows->width; x++) {
            image_row(rows, y)[4 * x + 3] = 255;
        }
    }
}
