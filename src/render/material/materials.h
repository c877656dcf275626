// The scene's materials and their textures on the device.
#pragma once

#include "portable/material.h"
#include "render/context.h"
#include "render/material/textures.h"
#include "scene/scene.h"

typedef struct materials materials;

// Index 0 is the default material, and the scene's slots follow.
static inline uint32_t material_index(uint32_t slot) {
    return slot == SCENE_NONE ? 0 : slot + 1;
}

// What a material means for the items that use it.
typedef struct material_traits {
    uint32_t item_flags; // Of ITEM_TWO_SIDED, _MASKED, _SEE_THROUGH and _CASTS_SHADOW.
    float pixel_width;
    // Changes whenever the fields above do, or anything that the alpha test reads.
    uint64_t coverage_revision;
} material_traits;

materials *materials_new(const render_context *context);
void materials_free(materials *state);

textures *materials_textures(materials *state);

// Takes the scene's changes to materials and textures, quickly. False if memory ran out.
bool materials_sync(materials *state, const scene *source);

// Decodes and uploads what changed.
bool materials_prepare(materials *state, dio_error *error);

// These describe the materials as of materials_prepare.
uint32_t materials_count(const materials *state);
gpu_address materials_address(const materials *state); // Material[]
const Material *materials_packed(const materials *state, uint32_t index);

// The host's view of the base colour map's texels, when it rasterises; NULL without such a map.
const uint32_t *materials_base_texels(const materials *state, uint32_t index);

// Valid after materials_sync.
material_traits materials_traits(const materials *state, uint32_t index);

// The indices whose traits the last materials_sync changed.
const uint32_t *materials_with_new_traits(const materials *state, size_t *count);
