// How and where a terminal best shows a picture.
#pragma once

#include <sys/ioctl.h>

#include "diorama/live.h"
#include "present/terminal/abilities.h"

typedef struct layout {
    dio_terminal_protocol protocol; // Never DIO_TERMINAL_AUTO.
    kitty_medium medium;
    bool in_tmux;
    bool true_color;
    uint32_t columns; // The cells that the picture covers.
    uint32_t rows;
    uint32_t cell[2];   // A cell on the screen, in pixels.
    bool cell_is_known; // Otherwise it is a guess.
    uint32_t size[2];   // The pixels that are worth drawing.
    uint32_t shown[2];  // What they cover on the screen.
} layout;

// Covers all the terminal but its last row.
layout layout_for(const abilities *known, dio_terminal_protocol wanted, const struct winsize *size);

// Shrinks the layout to the shape of a picture of that size, which it never enlarges.
void layout_fit(layout *place, uint32_t width, uint32_t height);
