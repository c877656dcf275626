// The scene's surroundings on the device, prefiltered for shaders/environment.glsl.
#pragma once

#include "portable/environment.h"
#include "render/context.h"
#include "scene/scene.h"

typedef struct environment environment;

// NULL if memory ran out. The context must outlive it.
environment *environment_new(const render_context *context);
void environment_free(environment *state);

// Notes the scene's surroundings, and retains their texture.
void environment_sync(environment *state, const scene *source);

// Gives the next environment_prepare other texels than the texture's record has, or NULL. They are
// prefiltered again when the revision changes.
void environment_repaint(environment *state, const dio_texture_data *texels, uint64_t revision);

// Prefilters the surroundings if their source has changed. What it gives can be read after a
// gpu_barrier, until the next call. A panorama that cannot be decoded gives one warning, and the
// studio stands in for it.
bool environment_prepare(environment *state, Environment *prepared, dio_error *error);
