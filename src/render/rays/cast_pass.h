// The arguments of the shaders that serve cast rays.
#ifndef CAST_PASS_H
#define CAST_PASS_H

#include "portable/visibility.h"

STRUCT(CastHit) {
    Sample hit;
    vec3 normal;
    float distance;
};

STRUCT(CastPass) {
    address queue;
    address hits; // CastHit[]
    uint count;
    uint unused;
};

// What search.comp takes in place of an acceleration structure.
STRUCT(SearchedScene) {
    vec3 eye_high; // Rays are relative to the sum of these two.
    vec3 eye_low;
    uint item_count;
};

#endif
