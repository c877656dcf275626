// Meshes made by turning an outline about the vertical axis.
#pragma once

#include "diorama/stream.h"

typedef struct lathe_point {
    float radius, height;
} lathe_point;

typedef struct lathe {
    uint32_t sides;
    bool faceted; // Otherwise it is smooth, but for sharp corners of the outline.
    float jitter; // How far each vertex may stray in and out, as a share of its radius.
    float ripple; // How far it may stray up and down.
    float sweep;  // In turns; 0 for a whole one.
    uint32_t count;
    const lathe_point *outline; // From the bottom up, with the outside on the right.
} lathe;

#define OUTLINE(...)                                                                               \
    .count = sizeof((lathe_point[]){__VA_ARGS__}) / sizeof(lathe_point),                           \
    .outline = (const lathe_point[]) {                                                             \
        __VA_ARGS__                                                                                \
    }

// Gives a zero handle if memory ran out.
dio_mesh lathe_add(dio_batch *batch, const lathe *shape);
