// Shadow maps, kept from frame to frame and redrawn only where a caster has changed.
#pragma once

#include "portable/light.h"
#include "render/view.h"
#include "render/visibility/visibility.h"

typedef struct shadows shadows;

typedef struct shadow_view {
    viewpoint place;
    lens optics; // Square and centred.
    float detail_error;
} shadow_view;

// The rasteriser must outlive it.
shadows *shadows_new(const render_context *context, const visibility_calls *calls,
                     visibility *rasteriser);
void shadows_free(shadows *state);

// Notes that casters changed within these world-space boxes.
void shadows_disturb(shadows *state, const box *boxes, size_t count);

// Brings the map of that name up to date, and describes it for a camera at `eye`.
bool shadows_draw(shadows *state, const visibility_scene *drawn, uint32_t name,
                  const shadow_view *view, dvec3 eye, ShadowMap *map);

// Frees the maps that were not drawn since the last call.
void shadows_drop_unused(shadows *state);
