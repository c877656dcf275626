// A short list of boxes that together hold any number of others. A zeroed one is empty.
#pragma once

#include <stddef.h>

#include "base/transform.h"

enum {
    DISTURBANCE_BOXES = 256
};

typedef struct disturbance {
    box boxes[DISTURBANCE_BOXES];
    size_t count;
    size_t added;
    uint32_t merges; // Each box stands for 2 to this power of those that were added.
} disturbance;

// When the list is full, boxes that were added one after another merge: they are often neighbours.
static inline void disturbance_add(disturbance *list, box bounds) {
    if (list->added >> list->merges == DISTURBANCE_BOXES) {
        list->count = DISTURBANCE_BOXES / 2;
        list->merges++;
        for (size_t i = 0; i < list->count; i++) {
            list->boxes[i] = box_union(list->boxes[2 * i], list->boxes[2 * i + 1]);
        }
    }
    size_t index = list->added++ >> list->merges;
    list->boxes[index] = index < list->count ? box_union(list->boxes[index], bounds) : bounds;
    list->count = index + 1;
}

static inline void disturbance_clear(disturbance *list) {
    list->count = list->added = list->merges = 0;
}
