// Pictures on the device that stand in for the texels of the scene's textures. They belong to the
// renderer and not to its stage, since the scene cannot give them again.
#pragma once

#include "gpu/gpu.h"
#include "scene/scene.h"

typedef struct feeds feeds;
struct textures;

feeds *feeds_new(gpu *device);
void feeds_free(feeds *state);

// Where to write new RGBA rows for the slot, which holds that record; 0 if memory ran out. The slot
// is fed for as long as it holds the record.
gpu_address feeds_renew(feeds *state, uint32_t slot, const dio_texture_data *record);

// Drops those whose texture has been replaced or freed.
void feeds_sync(feeds *state, const scene *source);

// Brings whatever was built from a fed slot up to date, with its mip levels.
bool feeds_prepare(feeds *state, struct textures *images, dio_error *error);

// The same for a picture of the caller's, in the size and the format that the slot's texture has
// when it is unpacked. Only materials see it.
bool feeds_paint(feeds *state, struct textures *images, uint32_t slot, gpu_address texels,
                 bool has_floats, dio_error *error);

// It changes with each picture, and is 0 for a slot that is not fed.
uint64_t feeds_revision(const feeds *state, uint32_t slot);

// Where a fed slot's RGBA rows are; 0 for a slot that is not fed.
gpu_address feeds_address(const feeds *state, uint32_t slot);

// Reads a fed slot's picture back, as rgba8 that lasts until the next call. False if that failed.
bool feeds_read_back(feeds *state, uint32_t slot, dio_texture_data *texels);
