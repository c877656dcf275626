// Finds what lies under a place: the floor that a thing drops to, and the light there.
#pragma once

#include "import/quake/walls.h"

typedef struct floor_face {
    const bsp_face *face;
    vec3 offset; // Of its brush model.
    vec2 low;    // Seen from above, after the offset.
    vec2 high;
    vec3 normal;
} floor_face;

typedef struct floors {
    const bsp_map *map;
    ARRAY(floor_face) faces;
    uint64_t corner_count; // Of all of them: the most that one search visits.
} floors;

// Adds the faces of a model that look upwards. False if memory ran out.
bool floors_add(floors *ground, const bsp_model *model, vec3 offset);

// Finds the height of the floor that something whose feet are at `feet` falls to: the highest one
// under a player's width around `start`. False if none is near enough.
bool floors_catch(const floors *ground, vec3 start, float feet, float *height);

// The light on the floor under a place, with 1 for a lightmap's 255.
vec3 floors_light(const floors *ground, vec3 place, uint64_t dark_styles);
