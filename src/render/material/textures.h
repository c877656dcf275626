// The scene's textures on the device. A texture is decoded when it is first wanted, once for use as
// a colour and once for use as data, since their mip levels differ.
#pragma once

#include "render/context.h"
#include "render/material/mips.h"
#include "scene/scene.h"

typedef struct textures textures;

typedef struct device_texture {
    mip_layout layout;
    gpu_buffer *buffer; // When the host rasterises.
    gpu_texture *image; // When the device does.
    uint64_t fed;       // See textures_feed.
} device_texture;

textures *textures_new(const render_context *context);
void textures_free(textures *state);

bool textures_sync(textures *state, const scene *source);

// Whether the last textures_sync gave the slot other contents.
bool textures_replaced(const textures *state, uint32_t slot);

bool textures_want(textures *state, uint32_t slot, bool is_color);

// Decodes what is wanted, in parallel. A damaged image gives a warning, not an error.
bool textures_prepare(textures *state, dio_error *error);

// NULL if it was not wanted, or is damaged.
const device_texture *textures_get(const textures *state, uint32_t slot, bool is_color);

// Gives a slot other texels than its record's, in a blob of the same size that texels_unpack made.
// Only what depends on the changed ones is built and uploaded again. False if memory ran out.
bool textures_repaint(textures *state, uint32_t slot, const dio_texture_data *texels,
                      pixel_area changed);

// Undoes that, for a slot that the next textures_sync finds changed.
void textures_revert(textures *state, uint32_t slot);

// For texels that come from elsewhere on the device. Gives the built texture to fill with them, or
// NULL if there is none or it has been given for that revision already.
const device_texture *textures_feed(textures *state, uint32_t slot, bool is_color,
                                    uint64_t revision);

// Copies what depends on the changed texels to the texture's image, from levels in its layout.
void textures_copy_area(gpu *device, const device_texture *texture, const gpu_buffer *levels,
                        pixel_area changed);
