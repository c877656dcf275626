// The scene's materials and their textures on the device.
#pragma once

#include "render/context.h"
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

// Valid after materials_sync.
material_traits materials_traits(const materials *palette, uint32_t index);

// The indices whose traits the last materials_sync changed.
const uint32_t *materials_retraited(const materials *palette, size_t *count);
