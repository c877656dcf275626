// The shapes and finishes that the showcase is put together from.
#pragma once

#include "diorama/stream.h"

// Each stands on its origin, and has a radius and a height of about 1.
typedef enum kit_shape {
    BOX,
    ROD,
    TAPER,
    CONE,
    BALL,
    DOME,
    RING,
    GABLE, // A prism with its ridge towards -Z.
    PLINTH,
    CUSHION,
    WAVES,
    CLIFF,
    MEADOW,
    BOULDER,
    FIR,
    HULL,
    SAIL,
    SHAPE_COUNT,
} kit_shape;

typedef enum kit_finish {
    WALNUT,
    VELVET,
    BRASS,
    COPPER,
    IRON,
    WATER,
    SHALLOWS,
    SAND,
    ROCK,
    GRASS,
    NEEDLES,
    AUTUMN,
    TIMBER,
    WHITEWASH,
    TILES,
    RED_ENAMEL,
    CANVAS,
    OCHRE_CANVAS,
    GLASS,
    LAMPLIGHT,
    FINISH_COUNT,
} kit_finish;

typedef struct kit {
    dio_mesh shapes[SHAPE_COUNT];
    dio_material finishes[FINISH_COUNT];
} kit;

// False if memory ran out.
bool kit_add(dio_batch *batch, kit *parts);
