// The scene's lights for one view: which of them reach it, their shadows and their clusters.
#pragma once

#include "portable/light.h"
#include "render/light/shadows.h"

typedef struct lights lights;

typedef struct lights_view {
    const viewpoint *place;
    const lens *optics;
    const dio_effects *effects;
    const visibility_scene *drawn;
    float detail_error; // For shadow maps, in texels.
    bool for_rays;      // Lamps that reach nothing in view are wanted too.
} lights_view;

// `shadow_maps` must outlive it.
lights *lights_new(const render_context *context, shadows *shadow_maps);
void lights_free(lights *state);

// False if memory ran out.
bool lights_sync(lights *state, const scene *source);

// Draws the shadow maps that are out of date, and uploads the lights. `features` gets the HAS_ bits
// of portable/shading.h that concern them.
bool lights_prepare(lights *state, const lights_view *view, Lights *prepared, uint32_t *features);

// Uploads a word for each slot of the scene's lights: its index among the prepared ones, the suns
// first, or all ones.
gpu_address lights_slot_indices(const lights *state, uint32_t *count);
