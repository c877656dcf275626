// From a panorama to the levels that portable/environment.h describes.
#pragma once

#include "render/environment/paired_grid.h"
#include "render/environment/panorama.h"

typedef struct prefilter_layout {
    uint32_t mirror_side;
    uint32_t glossy_side;
    float scale; // From texels to radiance.
    size_t size; // In bytes.
} prefilter_layout;

prefilter_layout prefilter_layout_for(const panorama *picture);

// Writes the levels, and never reads them. The result is the same for any number of workers.
bool prefilter(const panorama *picture, const prefilter_layout *layout, pool *workers,
               texel_pair *levels, dio_error *error);
