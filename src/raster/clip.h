// Cuts a triangle down to what can be snapped to subpixels: the part behind the near plane and
// within the guard band. Triangles that share an edge cut it at the same places.
#pragma once

#include "raster/tile.h"

enum {
    CLIP_CORNERS = 12
};

typedef struct clip_corner {
    vec4 position;   // In clip space.
    bool is_snapped; // It needs no clipping, and other triangles know it as `snapped`.
    snapped_vertex snapped;
} clip_corner;

// Gives the number of corners of the convex polygon that is left.
int clip_triangle(const tile *target, const clip_corner corners[3],
                  snapped_vertex polygon[CLIP_CORNERS]);
