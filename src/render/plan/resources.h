// The client's buffers, and those of the scene's textures that passes read, on the device.
#pragma once

#include "base/array.h"
#include "render/flat/layers.h"
#include "render/plan/levels.h"

typedef struct read_texture {
    const dio_texture_data *record; // A blob, from when a pass first names it.
    uint64_t revision;              // Of the texels that were uploaded.
    owned_picture copy;
    picture_levels levels; // Of the copy.
    picture_levels cube_levels;
} read_texture;

// A zeroed one is empty.
typedef struct pass_resources {
    ARRAY(owned_picture) buffers;
    ARRAY(read_texture) textures;
    picture_levels levels[DIO_CHANNELS]; // Of what else the pass that is being recorded reads.
} pass_resources;

void resources_free(pass_resources *resources, gpu *device);

// Uploads the bytes that changed, and drops textures that did. False on any failure.
bool resources_sync(pass_resources *resources, gpu *device, const scene *source);

bool resources_want_texture(pass_resources *resources, const scene *source, uint32_t slot);

// Of a texture that was wanted since it last changed. flat_layers_prepare comes first.
bool resources_texture(pass_resources *resources, const render_context *context,
                       const flat_layers *layers, uint32_t slot, pass_picture *picture,
                       dio_error *error);

// The form of what texels_unpack gives.
uint32_t texels_form(const dio_texture_data *texels);
