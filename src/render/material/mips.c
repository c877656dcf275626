#include "render/material/mips.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/srgb.h"
#include "image/image.h"
#include "scene/texels.h"

// Enough steps of light that every byte has its own, with the darkest five apart.
enum {
    LIGHT_STEPS = 1 << 14
};

typedef struct transfer {
    uint16_t to_light[256];
    uint8_t to_byte[LIGHT_STEPS];
} transfer;

// A level's texels, within its border.
typedef struct plane {
    uint32_t *texels;
    uint32_t width;
    uint32_t height;
    size_t stride;
} plane;

static plane plane_of(const mip_layout *layout, uint32_t *words, uint32_t level) {
    uint32_t width = mip_side(layout->width, level);
    return (plane){words + mip_first_texel(layout, level), width, mip_side(layout->height, level),
                   width + 2};
}

bool mips_lay_out(const dio_texture_data *texture, mip_layout *layout, dio_error *error) {
    dio_image header;
    if (!texels_header(texture, &header, error)) {
        return false;
    }
    *layout = (mip_layout){.width = header.width, .height = header.height};
    while (MAX(header.width, header.height) >> layout->level_count != 0) {
        layout->level_count++;
    }
    layout->bytes =
        sizeof(uint32_t) * level_start(header.width, header.height, layout->level_count);
    return true;
}

static void copy_area(const dio_texture_data *texture, bool is_color, plane top, pixel_area part) {
    for (size_t y = (size_t)part.top; y < (size_t)part.bottom; y++) {
        texels_read_bytes(texture, y * top.width + (size_t)part.left,
                          (size_t)(part.right - part.left), is_color,
                          top.texels + y * top.stride + part.left);
    }
}

static bool fill_top(const dio_texture_data *texture, bool is_color, plane top, dio_error *error) {
    dio_image image;
    if (!texels_header(texture, &image, error)) {
        return false;
    }
    if (texture->format == DIO_TEXTURE_FORMAT_FILE && image.type == DIO_SAMPLE_U8) {
        return image_decode_into(texture->bytes, texture->byte_count, top.texels, 4 * top.stride,
                                 error);
    }
    dio_texture_data *unpacked = image.pixels ? NULL : texels_unpack(texture, error);
    if (!image.pixels && !unpacked) {
        return false;
    }
    copy_area(unpacked ? unpacked : texture, is_color, top, area_of_size(top.width, top.height));
    blob_release(unpacked);
    return true;
}

static void make_transfer(transfer *curve, bool is_color) {
    for (int byte = 0; byte < 256; byte++) {
        float value = (float)byte / 255;
        float light = is_color ? srgb_to_linear(value) : value;
        curve->to_light[byte] = (uint16_t)lrintf(light * (LIGHT_STEPS - 1));
    }
    size_t start = 0;
    for (int byte = 0; byte < 256; byte++) {
        size_t end =
            byte < 255 ? (curve->to_light[byte] + curve->to_light[byte + 1]) / 2 + 1 : LIGHT_STEPS;
        memset(curve->to_byte + start, byte, end - start);
        start = end;
    }
}

// The mean of four texels' bytes, two channels at a time.
static uint32_t mean_bytes(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t even = 0x00FF00FF;
    uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + 0x00020002;
    uint32_t high =
        (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + 0x00020002;
    return (low >> 2 & even) | (high << 6 & ~even);
}

static void halve_even(plane from, plane to, const transfer *curve, bool is_color) {
    for (size_t y = 0; y < to.height; y++) {
        const uint32_t *restrict upper = from.texels + 2 * y * from.stride;
        const uint32_t *restrict lower = upper + from.stride;
        uint32_t *restrict row = to.texels + y * to.stride;
#pragma omp simd
        for (size_t x = 0; x < to.width; x++) {
            row[x] = mean_bytes(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
        }
        for (size_t x = 0; is_color && x < to.width; x++) {
            const uint8_t *a = (const uint8_t *)(upper + 2 * x);
            const uint8_t *b = (const uint8_t *)(lower + 2 * x);
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++) {
                int sum = curve->to_light[a[i]] + curve->to_light[a[i + 4]] +
                          curve->to_light[b[i]] + curve->to_light[b[i + 4]];
                ((uint8_t *)(row + x))[i] = curve->to_byte[(sum + 2) >> 2];
            }
        }
    }
}

// The shares of the three texels from 2 * index that the smaller level's texel covers.
static void cover_weights(uint32_t from_side, uint32_t index, float weights[3]) {
    uint32_t half = from_side / 2;
    bool odd = from_side % 2 == 1;
    weights[0] = odd ? (float)(MAX(half, 1) - index) / (float)from_side : 0.5f;
    weights[1] = odd ? (float)half / (float)from_side : 0.5f;
    weights[2] = 1 - weights[0] - weights[1];
}

static void halve_any(plane from, plane to, pixel_area part, const transfer *curve) {
    for (uint32_t y = (uint32_t)part.top; y < (uint32_t)part.bottom; y++) {
        float down[3];
        cover_weights(from.height, y, down);
        for (uint32_t x = (uint32_t)part.left; x < (uint32_t)part.right; x++) {
            float across[3];
            cover_weights(from.width, x, across);
            float sums[4] = {0.5f, 0.5f, 0.5f, 0.5f};
            for (uint32_t i = 0; i < 9; i++) {
                size_t row = MIN(2 * y + i / 3, from.height - 1);
                size_t column = MIN(2 * x + i % 3, from.width - 1);
                const uint8_t *texel = (const uint8_t *)(from.texels + row * from.stride + column);
                for (int c = 0; c < 4; c++) {
                    float value = c < 3 ? curve->to_light[texel[c]] : texel[c];
                    sums[c] += down[i / 3] * across[i % 3] * value;
                }
            }
            uint8_t *out = (uint8_t *)(to.texels + y * to.stride + x);
            for (int c = 0; c < 4; c++) {
                out[c] = c < 3 ? curve->to_byte[(int)sums[c]] : (uint8_t)sums[c];
            }
        }
    }
}

static void fill_border(plane level) {
    for (size_t y = 0; y < level.height; y++) {
        uint32_t *row = level.texels + y * level.stride;
        row[-1] = row[level.width - 1];
        row[level.width] = row[0];
    }
    uint32_t *first = level.texels - 1;
    memcpy(first - level.stride, first + (level.height - 1) * level.stride, 4 * level.stride);
    memcpy(first + level.height * level.stride, first, 4 * level.stride);
}

pixel_area mip_area(const mip_layout *layout, pixel_area changed, uint32_t level) {
    for (uint32_t i = 1; i <= level; i++) {
        // Below an odd side, a texel is made of three.
        pixel_area half = {(changed.left - 1) / 2, (changed.top - 1) / 2, (changed.right + 1) / 2,
                           (changed.bottom + 1) / 2};
        changed = area_within(
            half, area_of_size(mip_side(layout->width, i), mip_side(layout->height, i)));
    }
    return changed;
}

static plane part_of(plane whole, pixel_area part, size_t scale) {
    return (plane){whole.texels + scale * ((size_t)part.top * whole.stride + (size_t)part.left),
                   (uint32_t)(part.right - part.left) * (uint32_t)scale,
                   (uint32_t)(part.bottom - part.top) * (uint32_t)scale, whole.stride};
}

static void fill_levels(const mip_layout *layout, bool is_color, uint32_t *words,
                        pixel_area changed) {
    plane from = plane_of(layout, words, 0);
    fill_border(from);
    transfer curve;
    make_transfer(&curve, is_color);
    for (uint32_t level = 1; level < layout->level_count; level++) {
        plane to = plane_of(layout, words, level);
        pixel_area part = mip_area(layout, changed, level);
        if (from.width % 2 == 0 && from.height % 2 == 0) {
            halve_even(part_of(from, part, 2), part_of(to, part, 1), &curve, is_color);
        } else {
            halve_any(from, to, part, &curve);
        }
        fill_border(to);
        from = to;
    }
}

bool mips_build(const dio_texture_data *texture, const mip_layout *layout, bool is_color,
                uint32_t *words, dio_error *error) {
    if (!fill_top(texture, is_color, plane_of(layout, words, 0), error)) {
        return false;
    }
    fill_levels(layout, is_color, words, area_of_size(layout->width, layout->height));
    return true;
}

void mips_update(const dio_texture_data *texture, const mip_layout *layout, bool is_color,
                 uint32_t *words, pixel_area changed) {
    copy_area(texture, is_color, plane_of(layout, words, 0), changed);
    fill_levels(layout, is_color, words, changed);
}
