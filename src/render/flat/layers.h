// The renderer's copy of the scene's 2D layers, and drawing them. It all happens on the host: into
// canvases before the 3D view is drawn, and into the finished picture after it.
#pragma once

#include "render/material/textures.h"
#include "render/view.h"

typedef struct flat_layers flat_layers;

typedef struct flat_view {
    uint32_t *pixels; // The colour picture.
    uint32_t width, height;
    const viewpoint *place; // Both NULL without a camera.
    const lens *optics;
    const dio_environment *environment;
    bool has_3d; // The picture holds the 3D view. Otherwise it holds nothing yet.
} flat_view;

// Updates and canvases are passed on to `in_materials`, which must outlive it.
flat_layers *flat_layers_new(const render_context *context, textures *in_materials);
void flat_layers_free(flat_layers *state);

// It comes before textures_sync. False if memory ran out.
bool flat_layers_sync(flat_layers *state, const scene *source);

// Whether any layer goes into the picture, and whether any goes under the 3D view, which then needs
// a transparent backdrop.
bool flat_layers_show(const flat_layers *state);
bool flat_layers_lie_under(const flat_layers *state);

bool flat_layers_have_canvas(const flat_layers *state);

// Applies the updates of textures, and draws the canvases that are out of date.
bool flat_layers_prepare(flat_layers *state, dio_error *error);

// After that, a texture's texels, or NULL if they are its record's. `revision` changes with them.
const dio_texture_data *flat_layers_texels(const flat_layers *state, uint32_t slot,
                                           uint64_t *revision);

bool flat_layers_draw(flat_layers *state, const flat_view *view, dio_error *error);
