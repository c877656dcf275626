// Rectangles of pixels or texels.
#pragma once

#include "base/vector.h"

// From `left` and `top` up to, and without, `right` and `bottom`.
typedef struct pixel_area {
    int32_t left, top, right, bottom;
} pixel_area;

static inline pixel_area area_of_size(uint32_t width, uint32_t height) {
    return (pixel_area){0, 0, (int32_t)width, (int32_t)height};
}

static inline pixel_area area_within(pixel_area a, pixel_area b) {
    return (pixel_area){MAX(a.left, b.left), MAX(a.top, b.top), MIN(a.right, b.right),
                        MIN(a.bottom, b.bottom)};
}

static inline bool area_is_empty(pixel_area a) {
    return (a.left >= a.right) | (a.top >= a.bottom);
}

static inline bool area_holds(pixel_area outer, pixel_area inner) {
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}
