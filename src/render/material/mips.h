// Builds a texture's mip levels in the layout of portable/texture.h.
#pragma once

#include "diorama/stream.h"
#include "portable/texture.h"
#include "render/area.h"

typedef struct mip_layout {
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    size_t bytes;
} mip_layout;

static inline uint32_t mip_side(uint32_t side, uint32_t level) {
    return MAX(side >> level, 1);
}

// The index of the word that holds a level's top left texel.
static inline size_t mip_first_texel(const mip_layout *layout, uint32_t level) {
    return level_start(layout->width, layout->height, level) + mip_side(layout->width, level) + 3;
}

// Reads no more than a file's header.
bool mips_lay_out(const dio_texture_data *texture, mip_layout *layout, dio_error *error);

// Decodes the texture into `words`. A colour's levels are averaged as light.
bool mips_build(const dio_texture_data *texture, const mip_layout *layout, bool is_color,
                uint32_t *words, dio_error *error);

// Builds anew only what depends on the changed texels of an rgba8 or rgba32f texture.
void mips_update(const dio_texture_data *texture, const mip_layout *layout, bool is_color,
                 uint32_t *words, pixel_area changed);

// What mips_update rewrites in a level.
pixel_area mip_area(const mip_layout *layout, pixel_area changed, uint32_t level);
