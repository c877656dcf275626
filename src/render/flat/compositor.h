// Gathers stamps, and draws them tile by tile on all the workers. Tiles that no stamp touches are
// neither read nor written. Every instruction set gives the same pixels.
#pragma once

#include "base/array.h"
#include "base/os/cpu.h"
#include "base/pool.h"
#include "render/flat/stamp.h"

// RGBA bytes with straight alpha, in rows with no padding.
typedef struct flat_surface {
    uint32_t *pixels;
    uint32_t width, height;
    bool draws_behind; // The stamps go behind what it holds.
} flat_surface;

// A zeroed one is empty, and uses the fastest instructions.
typedef struct compositor {
    instruction_set instructions;
    ARRAY(stamp) stamps;
    ARRAY(pixel_area) bounds;
    ARRAY(uint32_t) lists;
    bool out_of_memory;
} compositor;

void compositor_free(compositor *state);

// Puts a stamp in front of the others. It is drawn only inside the bounds, which lie in the
// surface.
void compositor_add(compositor *state, const stamp *drawn, pixel_area bounds);

// One colour in all of the bounds.
void compositor_fill(compositor *state, pixel_area bounds, uint32_t color, stamp_blend blend);

// Draws the stamps and forgets them. False if memory ran out, here or while they were added.
bool compositor_draw(compositor *state, pool *workers, const flat_surface *target);
