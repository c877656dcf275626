#include "render/environment/light_tree.h"

#include <stdlib.h>

#include "base/error.h"

enum {
    COARSEST_ROWS = 4,
};

// The grids lie end to end, coarsest first, each with four times the patches of the one before.
static light_patch *patch_at(const light_tree *tree, uint32_t rows, uint32_t x, uint32_t y) {
    return tree->patches + (size_t)2 * rows * rows / 3 + (size_t)2 * rows * y + x;
}

// Never zero, so that the centre of a black patch is its middle.
static float patch_weight(const light_patch *patch) {
    return patch->flux.x + patch->flux.y + patch->flux.z + 1e-12f * patch->solid_angle;
}

static light_patch merge_children(const light_tree *tree, uint32_t rows, uint32_t x, uint32_t y) {
    light_patch merged = {0};
    dvec3 centre = {0};
    for (uint32_t i = 0; i < 4; i++) {
        const light_patch *child = patch_at(tree, 2 * rows, 2 * x + i % 2, 2 * y + i / 2);
        centre = dvec3_add(centre, dvec3_scale(dvec3_widen(child->direction), patch_weight(child)));
        merged.solid_angle += child->solid_angle;
        merged.flux = vec3_add(merged.flux, child->flux);
    }
    merged.direction = vec3_narrow(dvec3_normalize(centre));
    return merged;
}

static void fill_leaves(const panorama *picture, panorama *room, pool *workers, light_tree *tree) {
    light_patch *leaves = patch_at(tree, tree->rows, 0, 0);
    panorama_directions(room->width, room->height, room->texels);
    for (size_t i = 0; i < (size_t)room->width * room->height; i++) {
        leaves[i].direction = room->texels[i];
    }
    dio_image source = {picture->width, picture->height, 3, DIO_SAMPLE_F32, picture->texels};
    panorama_resample(&source, workers, room);
    double total = 0;
    for (uint32_t y = 0; y < room->height; y++) {
        double band = band_solid_angle((double)y / room->height, (y + 1.0) / room->height);
        for (size_t i = (size_t)y * room->width; i < (size_t)(y + 1) * room->width; i++) {
            leaves[i].solid_angle = (float)(band / room->width);
            leaves[i].flux = vec3_scale(room->texels[i], leaves[i].solid_angle);
            total += patch_weight(&leaves[i]);
        }
    }
    tree->total_flux = (float)total;
}

bool light_tree_build(const panorama *picture, uint32_t rows, pool *workers, light_tree *tree,
                      dio_error *error) {
    panorama room = {2 * rows, rows};
    if (!panorama_allocate(&room, error)) {
        return false;
    }
    *tree = (light_tree){rows, calloc(8 * rows * rows / 3, sizeof(light_patch))};
    if (tree->patches) {
        fill_leaves(picture, &room, workers, tree);
        for (uint32_t coarser = rows / 2; coarser >= COARSEST_ROWS; coarser /= 2) {
            for (uint32_t y = 0; y < coarser; y++) {
                for (uint32_t x = 0; x < 2 * coarser; x++) {
                    *patch_at(tree, coarser, x, y) = merge_children(tree, coarser, x, y);
                }
            }
        }
    }
    free(room.texels);
    return tree->patches || FAIL_MEMORY(error);
}

typedef struct tree_walk {
    const light_tree *tree;
    const lobe_bundle *lobes;
    patch_visitor *visit;
    void *context;
} tree_walk;

// A lobe's tail holds so little that patches may grow faster than their distance.
static float largest_patch(float distance, float lobe_width) {
    float widths = MAX(distance / lobe_width, 0);
    return lobe_width * (0.45f + widths * (0.6f + 0.4f * widths));
}

// NOLINTNEXTLINE(misc-no-recursion): it goes only as deep as the tree has grids.
static void walk_patch(const tree_walk *walk, uint32_t rows, uint32_t x, uint32_t y) {
    const light_patch *patch = patch_at(walk->tree, rows, x, y);
    float size = (float)PI / (float)rows;
    float cosine = vec3_dot(patch->direction, walk->lobes->axis);
    if (cosine < -(walk->lobes->radius + 1.5f * size)) {
        return;
    }
    // A patch's light may be centred in the corner that is farthest from the lobes.
    float distance = sqrtf(fabsf(2 - 2 * cosine)) - walk->lobes->radius - size;
    bool is_large = size > largest_patch(distance, walk->lobes->lobe_width);
    bool is_bright = patch_weight(patch) > walk->tree->total_flux / 32;
    if (rows == walk->tree->rows || !(is_large || is_bright)) {
        walk->visit(walk->context, patch);
        return;
    }
    for (uint32_t i = 0; i < 4; i++) {
        walk_patch(walk, 2 * rows, 2 * x + i % 2, 2 * y + i / 2);
    }
}

void light_tree_visit(const light_tree *tree, const lobe_bundle *lobes, patch_visitor *visit,
                      void *context) {
    tree_walk walk = {tree, lobes, visit, context};
    for (uint32_t y = 0; y < COARSEST_ROWS; y++) {
        for (uint32_t x = 0; x < 2 * COARSEST_ROWS; x++) {
            walk_patch(&walk, COARSEST_ROWS, x, y);
        }
    }
}
