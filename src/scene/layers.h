// What a reader needs of the scene's 2D side. A texture counts as changed when it is updated, and
// when anything that is drawn into it changes.
#pragma once

#include "scene/scene.h"

typedef struct scene_layer {
    const dio_layer *layer;
    const dio_layer_list *list; // The blob that holds it.
    dio_key key;                // Of that list.
    uint32_t canvas;            // A texture's slot, or SCENE_NONE.
    size_t first_input;
    size_t input_count;
} scene_layer;

typedef struct scene_layers {
    // Those of each canvas together, after those of the canvases that it shows; then the ones under
    // the 3D view; then the ones over it.
    const scene_layer *at;
    size_t count;
    const uint64_t *inputs; // The ids of the textures and fonts that they read.
} scene_layers;

// Valid until the scene next changes.
scene_layers scene_layers_of(const scene *state);

// A blob; NULL unless the id names a font.
const dio_font_data *scene_font_of(const scene *state, uint64_t id);

// An instance's own transform to the world, as of scene_evaluate. False if it is gone, or if it or
// one that carries it is hidden.
bool scene_visible_place(const scene *state, dio_key key, affine *world);

// One of the updates that a texture's record does not hold yet. Once they outweigh the texture, the
// scene folds them into a new record.
typedef struct scene_patch {
    const dio_texture_update *update; // A blob.
    uint64_t serial;                  // Larger for a later one, and never zero.
    struct scene_patch *next, *previous;
} scene_patch;

// The oldest and the newest, or NULL.
const scene_patch *scene_patches(const scene *state, uint32_t slot);
const scene_patch *scene_last_patch(const scene *state, uint32_t slot);
