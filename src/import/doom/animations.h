// Which flats and wall textures are frames of an animation.
#pragma once

#include "import/doom/pictures.h"

// The frames are all the lumps, or all the textures, from `first` on.
typedef struct picture_cycle {
    uint32_t first, count;
    uint32_t tics; // For each frame.
} picture_cycle;

// The cycle of the flat with that lump number, or of the texture with that number. A still picture
// is a cycle of one. Boom's ANIMATED lump, if there is one, takes the place of Doom's own list.
picture_cycle animation_of(const picture_book *book, bool is_flat, uint32_t index);

// The lump number of a flat or the number of a texture, or ID_MAP_ABSENT.
uint32_t picture_index(const picture_book *book, bool is_flat, wad_name name);
