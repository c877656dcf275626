// What both rasterisers produce. Pictures are rows from the top, `View.width` elements apart.
//
// For a camera: a Sample for each pixel, and if they are asked for, a float depth (z / w, 0 for
// nothing) and a list of the see-through Fragments that lie in front of the sample.
// For a light: a 16-bit depth for each texel, z / w times 65,535, rounded.
#ifndef PORTABLE_VISIBILITY_H
#define PORTABLE_VISIBILITY_H

#include "portable/portable.h"

STRUCT(Sample) {
    uint item;      // The item's index plus 1; 0 where there is nothing.
    uint primitive; // In the mesh's primitives.
};

// A pixel's list starts at its word of the heads picture, and is in no particular order.
STRUCT(Fragment) {
    Sample hit;
    float depth;
    uint next; // Like a head: an index into the fragments plus 1, or 0 for the end.
};

#endif
