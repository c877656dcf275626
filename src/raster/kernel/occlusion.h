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

// `rect` is in the tile's pixels, and within it.
static bool is_hidden(tile *target, pixel_rect rect, float nearest) {
    if (!target->pass->occlusion) {
        return false;
    }
    for (int y = rect.top & -PATCH_SIDE; y <= rect.bottom; y += PATCH_SIDE) {
        for (int x = rect.left & -PATCH_SIDE; x <= rect.right; x += PATCH_SIDE) {
            float *floor = &target->patch_floors[y / PATCH_SIDE][x / PATCH_SIDE];
            if (*floor > nearest) {
                continue;
            }
            int right = x + PATCH_SIDE - 1;
            int bottom = y + PATCH_SIDE - 1;
            floats least = least_depths(target, MAX(x, rect.left), MAX(y, rect.top),
                                        MIN(right, rect.right), MIN(bottom, rect.bottom));
            if (mask_bits(floats_at_most(least, all_floats(nearest))) != 0) {
                return false;
            }
            *floor = least_lane(least_depths(target, x, y, right, bottom));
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
