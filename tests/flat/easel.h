// Shorthand for tests of 2D layers in a studio.
#pragma once

#include "support/studio.h"

enum {
    EASEL_KEY = 1000
};

// Empties the studio, which then has no camera and a black background.
studio *easel_begin(void **state);

// Replaces the easel's list, and draws.
void easel_draw(studio *room, const dio_layer *layers, uint32_t count);

dio_texture easel_add_canvas(studio *room, uint32_t width, uint32_t height);
