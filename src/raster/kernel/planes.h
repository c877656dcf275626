// Clears a tile's planes, and writes them out as rows of the picture.
#pragma once

#include "raster/kernel/blocks.h"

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
            memset(target->primitives + row, 0, size);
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

// Consecutive pixels of one row, from a multiple of LANES.
INLINE floats row_depths(const tile *target, uint32_t x, uint32_t y) {
    const float *first = target->depths + pixel_offset(0, y) + (size_t)x * BLOCK_SIDE;
    quad quads[LANES / 4];
    UNROLLED for (size_t i = 0; i < LANES / 4; i++) {
        quads[i] = load_quad(first + i * BLOCK_PIXELS);
    }
    return join_quads(quads);
}

// Stores a vector of `size` bytes, or as much of it as there is room for.
INLINE void store_within(void *to, const void *vector, size_t size, size_t room) {
    if (__builtin_expect(room >= size, 1)) {
        memcpy(to, vector, size);
    } else {
        memcpy(to, vector, room);
    }
}

static void write_texels(const tile *target) {
    const uint32_t width = (uint32_t)target->width;
    for (uint32_t y = 0; y < (uint32_t)target->height; y++) {
        uint16_t *row = target->pass->texels + picture_offset(target, y);
        for (uint32_t x = 0; x < width; x += LANES) {
            ints rounded = to_ints(row_depths(target, x, y) * (float)UINT16_MAX + 0.5f);
            shorts texels = __builtin_convertvector(rounded, shorts);
            store_within(row + x, &texels, sizeof texels, (width - x) * sizeof *row);
        }
    }
}

static void write_depths(const tile *target) {
    const uint32_t width = (uint32_t)target->width;
    for (uint32_t y = 0; y < (uint32_t)target->height; y++) {
        float *row = target->pass->picture.depths + picture_offset(target, y);
        for (uint32_t x = 0; x < width; x += LANES) {
            floats depths = row_depths(target, x, y);
            store_within(row + x, &depths, sizeof depths, (width - x) * sizeof *row);
        }
    }
}

static void write_samples(const tile *target) {
    const uint32_t width = (uint32_t)target->width;
    for (uint32_t y = 0; y < (uint32_t)target->height; y++) {
        Sample *row = target->pass->picture.samples + picture_offset(target, y);
        size_t offset = pixel_offset(0, y);
        for (uint32_t x = 0; x < width; x += BLOCK_SIDE, offset += BLOCK_PIXELS) {
            quad items = load_quad(target->items + offset);
            quad primitives = load_quad(target->primitives + offset);
            quad low = __builtin_shufflevector(items, primitives, 0, 4, 1, 5);
            quad high = __builtin_shufflevector(items, primitives, 2, 6, 3, 7);
            store_within(row + x, &low, sizeof low, (width - x) * sizeof *row);
            if (x + 2 < width) {
                store_within(row + x + 2, &high, sizeof high, (width - x - 2) * sizeof *row);
            }
        }
    }
}

static void write_planes(const tile *target) {
    if (target->pass->texels) {
        write_texels(target);
        return;
    }
    write_samples(target);
    if (target->pass->picture.depths) {
        write_depths(target);
    }
}

// What write_planes would do after clear_planes.
static void write_nothing(const tile *target) {
    write_zeros(target, target->pass->texels, sizeof(uint16_t));
    write_zeros(target, target->pass->picture.samples, sizeof(Sample));
    write_zeros(target, target->pass->picture.depths, sizeof(float));
}
