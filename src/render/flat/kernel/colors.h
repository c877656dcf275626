// A vector of pixels, with sixteen bits for each byte so that products fit.
#pragma once

#include "base/simd.h"
#include "render/flat/stamp.h"

typedef uint16_t halves __attribute__((vector_size(LANES * 4)));

typedef struct colors {
    halves red_blue, green_alpha;
} colors;

INLINE colors unpack_colors(ints pixels) {
    return (colors){(halves)pixels & 255, (halves)pixels >> 8};
}

INLINE ints pack_colors(colors pixels) {
    return (ints)(pixels.red_blue | pixels.green_alpha << 8);
}

INLINE ints low_halves(halves values) {
    return (ints)values & 0xFFFF;
}

// For values below 2^15.
INLINE ints high_halves(halves values) {
    return (ints)values >> 16;
}

INLINE halves in_both_halves(ints values) {
    return (halves)(values | values << 16);
}

INLINE halves alpha_of(colors pixels) {
    return in_both_halves(high_halves(pixels.green_alpha));
}

// As byte_product.
INLINE halves byte_products(halves a, halves b) {
    halves product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

INLINE colors multiply_colors(colors a, colors b) {
    return (colors){byte_products(a.red_blue, b.red_blue),
                    byte_products(a.green_alpha, b.green_alpha)};
}

INLINE halves saturated_sum(halves a, halves b) {
    halves sum = a + b;
    return (sum | -(sum >> 8)) & 255;
}

// `weight` is b's share, from 0 to 256.
INLINE halves mix_halves(halves a, halves b, halves weight) {
    return ((a << 8) + (b - a) * weight + 128) >> 8;
}

INLINE colors mix_colors(colors a, colors b, halves weight) {
    return (colors){mix_halves(a.red_blue, b.red_blue, weight),
                    mix_halves(a.green_alpha, b.green_alpha, weight)};
}

INLINE colors blend_colors(stamp_blend blend, colors front, colors back) {
    if (blend == STAMP_REPLACE) {
        return front;
    }
    if (blend == STAMP_SUBTRACT) {
        halves green = (halves)low_halves(front.green_alpha);
        return multiply_colors(back, (colors){255 - front.red_blue, 255 - green});
    }
    if (blend != STAMP_ADD) {
        halves kept = 255 - alpha_of(front);
        back = multiply_colors(back, (colors){kept, kept});
    }
    return (colors){saturated_sum(front.red_blue, back.red_blue),
                    saturated_sum(front.green_alpha, back.green_alpha)};
}

INLINE ints premultiply_pixels(ints straight) {
    colors pixels = unpack_colors(straight);
    halves alpha = alpha_of(pixels);
    return pack_colors(multiply_colors(pixels, (colors){alpha, (halves)((ints)alpha | 255 << 16)}));
}

INLINE ints nearest_bytes(floats values) {
    return to_ints(min_floats(values, all_floats(255)) + 0.5f);
}

INLINE ints pixels_of_floats(const floats channels[4]) {
    return nearest_bytes(channels[0]) | nearest_bytes(channels[1]) << 8 |
           nearest_bytes(channels[2]) << 16 | nearest_bytes(channels[3]) * (1 << 24);
}

INLINE void floats_of_colors(colors pixels, floats channels[4]) {
    channels[0] = to_floats(low_halves(pixels.red_blue));
    channels[1] = to_floats(low_halves(pixels.green_alpha));
    channels[2] = to_floats(high_halves(pixels.red_blue));
    channels[3] = to_floats(high_halves(pixels.green_alpha));
}

INLINE ints straighten_pixels(ints pixels) {
    if (mask_bits(ints_equal(pixels >> 24, all_ints(-1))) == (1U << LANES) - 1) {
        return pixels;
    }
    floats channels[4];
    floats_of_colors(unpack_colors(pixels), channels);
    floats scale = 255 / max_floats(channels[3], all_floats(1));
    UNROLLED for (int i = 0; i < 3; i++) {
        channels[i] *= scale;
    }
    return pixels_of_floats(channels);
}
