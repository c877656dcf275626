// Whether what is already in a tile hides a rectangle. Depths only rise, so a patch's least depth
// stays a valid floor however old it is, and drawing need not keep it up to date.
#pragma once

#include "raster/kernel/blocks.h"

// The least depths, lane by lane, in the blocks that a rectangle touches.
INLINE floats least_depths(const tile *target, int left, int top, int right, int bottom) {
    floats least = all_floats(INFINITY);
    for (int y = top & -BLOCK_SIDE; y <= bottom; y += BLOCK_SIDE) {
        for (int x = left & -BLOCK_SIDE; x <= right; x += BLOCK_SIDE) {
            const float *block = target->depths + block_offset((uint32_t)x, (uint32_t)y);
            EACH_PART(part) {
                least = min_floats(least, load_floats(block + (size_t)part * LANES));
            }
        }
    }
    return least;
}

INLINE floats least_in_patch(const tile *target, int x, int y) {
    const float *first = target->depths + block_offset((uint32_t)x, (uint32_t)y);
    floats least = all_floats(INFINITY);
    UNROLLED for (size_t row = 0; row < PATCH_SIDE / BLOCK_SIDE; row++) {
        floats of_row = load_floats(first + row * BLOCK_ROW_PIXELS);
        UNROLLED for (size_t i = LANES; i < (size_t)PATCH_SIDE * BLOCK_SIDE; i += LANES) {
            of_row = min_floats(of_row, load_floats(first + row * BLOCK_ROW_PIXELS + i));
        }
        least = min_floats(least, of_row);
    }
    return least;
}

// A bit for each patch of a row whose floor does not hide that depth.
INLINE uint32_t open_patches(const float floors[TILE_PATCHES], floats nearest) {
    uint32_t open = 0;
    UNROLLED for (int first = 0; first < TILE_PATCHES; first += LANES) {
        open |= mask_bits(floats_at_most(load_floats(floors + first), nearest)) << first;
    }
    return open;
}

// `rect` is in the tile's pixels, and within it.
static bool is_hidden(tile *target, pixel_rect rect, float nearest) {
    if (!target->pass->occlusion) {
        return false;
    }
    uint32_t columns = (2U << rect.right / PATCH_SIDE) - (1U << rect.left / PATCH_SIDE);
    for (int y = rect.top & -PATCH_SIDE; y <= rect.bottom; y += PATCH_SIDE) {
        float *floors = target->patch_floors[y / PATCH_SIDE];
        uint32_t open = columns & open_patches(floors, all_floats(nearest));
        for (; open != 0; open &= open - 1) {
            int x = __builtin_ctz(open) * PATCH_SIDE;
            int right = x + PATCH_SIDE - 1;
            int bottom = y + PATCH_SIDE - 1;
            floats least = least_depths(target, MAX(x, rect.left), MAX(y, rect.top),
                                        MIN(right, rect.right), MIN(bottom, rect.bottom));
            if (mask_bits(floats_at_most(least, all_floats(nearest))) != 0) {
                return false;
            }
            floors[x / PATCH_SIDE] = least_lane(least_in_patch(target, x, y));
        }
    }
    return true;
}

// For a footprint in the picture's pixels.
static bool may_show(tile *target, footprint place) {
    pixel_rect rect = {(int16_t)MAX(place.rect.left - target->left, 0),
                       (int16_t)MAX(place.rect.top - target->top, 0),
                       (int16_t)MIN(place.rect.right - target->left, target->width - 1),
                       (int16_t)MIN(place.rect.bottom - target->top, target->height - 1)};
    return !rect_is_empty(rect) && !is_hidden(target, rect, place.nearest);
}
