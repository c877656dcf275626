// What the pass that draws debug views is given.
#ifndef PORTABLE_DEBUG_H
#define PORTABLE_DEBUG_H

#include "portable/portable.h"

// As dio_debug_view.
CONSTANT(DEBUG_ALBEDO, 1);
CONSTANT(DEBUG_NORMALS, 2);
CONSTANT(DEBUG_DEPTH, 3);
CONSTANT(DEBUG_IDS, 4);
CONSTANT(DEBUG_CLUSTERS, 5);
CONSTANT(DEBUG_OVERDRAW, 6);
CONSTANT(DEBUG_CASCADES, 7);
CONSTANT(DEBUG_LIGHT_COUNT, 8);
CONSTANT(DEBUG_SDF_OBJECTS, 9);
CONSTANT(DEBUG_SDF_STEPS, 10);

STRUCT(DebugView) {
    address extents; // ItemExtent[]
    address history; // ItemHistory[], for the view of ids.
    uint view;
    float nearest; // The depths between which the scene lies.
    float farthest;
    uint unused;
};

#endif
