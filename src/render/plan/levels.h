// The mip levels of a channel, and its shape when it is looked up by direction.
#pragma once

#include "render/plan/picture.h"

// A zeroed one has none.
typedef struct picture_levels {
    gpu_buffer *block;    // As dio_later_level has it.
    pass_picture made_of; // Zero this when that picture's texels change.
} picture_levels;

// Six slices, or a column of six squares, are a cube's faces. Anything else is a panorama.
pass_picture picture_as_cube(pass_picture picture);

// Makes them, starting with a barrier, unless they are that picture's. False if memory ran out.
bool levels_update(gpu *device, picture_levels *levels, const pass_picture *picture);
void levels_free(gpu *device, picture_levels *levels);
