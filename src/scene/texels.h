// The texels of a texture's record, whatever its format.
#pragma once

#include "diorama/image.h"
#include "diorama/stream.h"

// The texture's size and type. It has pixels only where the record holds them as they are.
bool texels_header(const dio_texture_data *texture, dio_image *header, dio_error *error);

// A new blob in the format rgba8 or rgba32f, which its maker may change until it is shared.
dio_texture_data *texels_unpack(const dio_texture_data *texture, dio_error *error);

// Writes an update that the scene has accepted into what texels_unpack gave.
void texels_update(dio_texture_data *unpacked, const dio_texture_update *update);

// Gives `count` texels of an rgba8 or rgba32f texture as RGBA bytes. A colour's floats become sRGB.
void texels_read_bytes(const dio_texture_data *texture, size_t first, size_t count, bool is_color,
                       uint32_t *bytes);

static inline uint32_t update_width(const dio_texture_update *update, uint32_t texture_width) {
    return update->width ? update->width : texture_width - update->x;
}
