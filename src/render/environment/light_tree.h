// A panorama as a quadtree of patches, each of which stands for its light as one point. Summing
// fine patches nearby and coarse ones far away (Barnes and Hut, 1986) counts all light exactly
// once, so the smallest, brightest sun makes no noise and loses no energy.
#pragma once

#include "render/environment/panorama.h"

typedef struct light_patch {
    vec3 direction; // The centre of its light, of unit length.
    float solid_angle;
    vec3 flux; // Radiance times solid angle.
} light_patch;

typedef struct light_tree {
    uint32_t rows;        // Of the finest patches: a power of two. There are twice as many columns.
    light_patch *patches; // The owner frees them.
    float total_flux;
} light_tree;

bool light_tree_build(const panorama *picture, uint32_t rows, pool *workers, light_tree *tree,
                      dio_error *error);

// The directions within `radius` of an axis, each the middle of a lobe. Angles are in radians.
typedef struct lobe_bundle {
    vec3 axis;
    float radius;
    float lobe_width;
} lobe_bundle;

typedef void patch_visitor(void *context, const light_patch *patch);

// Visits patches that cover, once, all that those lobes can see, and are small enough for them.
void light_tree_visit(const light_tree *tree, const lobe_bundle *lobes, patch_visitor *visit,
                      void *context);
