// A seeded table of items that both rasterisers can draw, made without the scene or its geometry.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "render/visibility/visibility.h"

typedef struct item_scene {
    gpu *device;
    arena memory;
    ARRAY(gpu_buffer *) buffers;
    item_table table;
    visibility_scene drawn;
} item_scene;

// Scatters bumpy sheets in front of the origin, towards -Z. Each item takes each of `flags` by
// chance, and every fourth is an exact copy of an earlier one, so that their depths tie. Masked
// items are cut by their vertices' alpha.
void item_scene_scatter(item_scene *made, gpu *device, uint64_t seed, uint32_t count,
                        uint32_t flags);
void item_scene_free(item_scene *made);

// Looks along -Z from `eye`. An orthographic view sees 12 metres across and 40 deep.
View item_scene_view(vec3 eye, uint32_t width, uint32_t height, bool orthographic);
