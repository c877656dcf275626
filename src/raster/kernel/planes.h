// Clears a tile's planes, and writes them out as rows of the picture.
#pragma once

#include "raster/kernel/blocks.h"

enum {
    ROWS_AHEAD = 8
};

// Pixels that round the tile up to whole patches get a depth that hides everything.
static void clear_planes(tile *target) {
    const float too_near = 2;
    uint32_t width = divide_up((uint32_t)target->width, PATCH_SIDE) * PATCH_SIDE;
    uint32_t height = divide_up((uint32_t)target->height, PATCH_SIDE) * PATCH_SIDE;
    for (uint32_t y = 0; y < height; y += BLOCK_SIDE) {
        size_t row = block_offset(0, y);
        size_t size = (size_t)width * BLOCK_SIDE * sizeof(float);
        memset(target->depths + row, 0, size);
        if (!target->pass->texels) {
            memset(target->items + row, 0, size);
        }
    }
    for (uint32_t y = 0; y < height; y++) {
        uint32_t first_outside = y < (uint32_t)target->height ? (uint32_t)target->width : 0;
        for (uint32_t x = first_outside; x < width; x++) {
            target->depths[pixel_offset(x, y)] = too_near;
        }
    }
    memset(target->patch_floors, 0, sizeof target->patch_floors);
}

static inline size_t picture_offset(const tile *target, uint32_t y) {
    return ((size_t)target->top + y) * target->pass->view.width + (size_t)target->left;
}

static void write_zeros(const tile *target, void *picture, size_t element_size) {
    for (uint32_t y = 0; picture && y < (uint32_t)target->height; y++) {
        memset((char *)picture + picture_offset(target, y) * element_size, 0,
               (size_t)target->width * element_size);
    }
}

// Consecutive pixels of one row of a plane, from a multiple of LANES.
INLINE floats load_row(const void *plane, uint32_t x, uint32_t y) {
    const float *first = (const float *)plane + pixel_offset(0, y) + (size_t)x * BLOCK_SIDE;
    quad quads[LANES / 4];
    UNROLLED for (size_t i = 0; i < LANES / 4; i++) {
        quads[i] = load_quad(first + i * BLOCK_PIXELS);
    }
    return join_quads(quads);
}

typedef enum output {
    OUTPUT_TEXELS,
    OUTPUT_DEPTHS,
    OUTPUT_SAMPLES,
} output;

// Stores LANES elements of a picture.
INLINE void store_output(const tile *target, output kind, uint32_t x, uint32_t y, char *to) {
    if (kind == OUTPUT_TEXELS) {
        ints rounded = to_ints(load_row(target->depths, x, y) * (float)UINT16_MAX + 0.5f);
        shorts texels = __builtin_convertvector(rounded, shorts);
        memcpy(to, &texels, sizeof texels);
    } else if (kind == OUTPUT_DEPTHS) {
        store_floats((float *)to, load_row(target->depths, x, y));
    } else {
        ints items = (ints)load_row(target->items, x, y);
        ints primitives = (ints)load_row(target->primitives, x, y);
        primitives = select_ints(ints_equal(items, all_ints(0)), items, primitives);
        store_interleaved((int32_t *)to, items, primitives);
    }
}

INLINE void write_output(const tile *target, output kind, void *picture, size_t element_size) {
    const uint32_t width = (uint32_t)target->width;
    const uint32_t height = (uint32_t)target->height;
    const size_t stride = target->pass->view.width * element_size;
    char *row = (char *)picture + picture_offset(target, 0) * element_size;
    for (uint32_t y = 0; y < height; y++, row += stride) {
        // A tile's rows are too short for the processor to learn to fetch ahead.
        const char *later_row = y + ROWS_AHEAD < height ? row + ROWS_AHEAD * stride : row;
        uint32_t x = 0;
        for (; x + LANES <= width; x += LANES) {
            UNROLLED for (size_t line = 0; line < LANES * element_size; line += 64) {
                __builtin_prefetch(later_row + x * element_size + line, 1);
            }
            store_output(target, kind, x, y, row + x * element_size);
        }
        if (x < width) {
            alignas(64) char rest[LANES * sizeof(Sample)];
            store_output(target, kind, x, y, rest);
            memcpy(row + x * element_size, rest, (width - x) * element_size);
        }
    }
}

static void write_planes(const tile *target) {
    if (target->pass->texels) {
        write_output(target, OUTPUT_TEXELS, target->pass->texels, sizeof(uint16_t));
        return;
    }
    write_output(target, OUTPUT_SAMPLES, target->pass->picture.samples, sizeof(Sample));
    if (target->pass->picture.depths) {
        write_output(target, OUTPUT_DEPTHS, target->pass->picture.depths, sizeof(float));
    }
}

// What write_planes would do after clear_planes.
static void write_nothing(const tile *target) {
    write_zeros(target, target->pass->texels, sizeof(uint16_t));
    write_zeros(target, target->pass->picture.samples, sizeof(Sample));
    write_zeros(target, target->pass->picture.depths, sizeof(float));
}
