// What few instances have: a way of facing the camera, a rule for depth, a tint or a fixed light.
#pragma once

#include "base/array.h"
#include "gpu/gpu.h"
#include "portable/baked.h"
#include "portable/geometry.h"
#include "render/view.h"

typedef struct manner {
    affine world; // Before it faces the camera.
    dio_facing facing;
    dio_depth_rule depth_rule;
    float floor;
    float ceiling;
    bool part_per_view;
    bool is_dressed;
    bool is_tinted;
} manner;

// Zeroed, it is empty. An instance's Dress is at its slot plus 1.
typedef struct wardrobe {
    ARRAY(Dress) dresses;
    bool is_stale;
    gpu_buffer *buffer;
} wardrobe;

// These two are false if memory ran out.
bool manner_take(manner *kept, const dio_instance *given, wardrobe *store, uint32_t slot);
bool wardrobe_prepare(wardrobe *store, gpu *device);
void wardrobe_free(wardrobe *store, gpu *device);

static inline bool manner_follows_view(const manner *kept) {
    return kept->facing || kept->part_per_view || kept->depth_rule == DIO_DEPTH_RULE_STANDING;
}

affine manner_world(const manner *kept, const viewpoint *place);

// A standing instance draws each part three times: as it is, and again at the depths of its floor
// and of its ceiling, which are the nearer only where it reaches past them.
uint32_t manner_item_count(const manner *kept, uint32_t part_count);

// Which part the instance's item of that number shows.
uint32_t manner_part(const manner *kept, const viewpoint *place, uint32_t number,
                     uint32_t part_count);

// Completes the instance's item of that number, whose world-space bounds are given. False if it is
// not to be drawn.
bool manner_apply(const manner *kept, const viewpoint *place, uint32_t slot, uint32_t number,
                  uint32_t part_count, box bounds, Item *item, uint32_t *flags);
