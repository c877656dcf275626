// What a terminal can do: the questions that ask it, what its answers mean, and how a picture is
// then best shown. An answer may come at any time or never.
#pragma once

#include <stdio.h>
#include <sys/ioctl.h>

#include "diorama/live.h"
#include "present/terminal/sequences.h"

// How the pixels of a kitty image travel, from the slowest way to the fastest.
typedef enum kitty_medium {
    KITTY_INLINE,
    KITTY_FILE,
    KITTY_SHARED_MEMORY,
} kitty_medium;

typedef struct abilities {
    bool in_tmux;
    bool kitty;
    kitty_medium medium;
    bool iterm;
    bool sixel;
    uint32_t sixel_limit[2]; // In pixels; 0 for none.
    bool true_color;
    bool key_releases;
    bool pixel_mouse;
    uint32_t cell[2];   // In pixels; 0 if not known.
    uint32_t window[2]; // Likewise.
    bool acknowledges;  // It answers ASK_IF_DONE.
} abilities;

// Terminals answer in order, and all answer ASK_IDENTITY, which therefore ends any questions.
#define ASK_IDENTITY "\033[c"
#define ASK_IF_DONE "\033[5n"
#define ASK_SIZES "\033[16t\033[14t"

// What the environment tells, before anything is asked.
abilities abilities_assumed(void);

// All questions but those of kitty.h and ASK_IDENTITY.
void abilities_ask(FILE *output);

typedef enum answer {
    ANSWER_NONE, // The sequence is something else.
    ANSWER_ABILITY,
    ANSWER_DONE,
    ANSWER_IDENTITY,
} answer;

answer abilities_learn(abilities *known, const sequence *read);

// How and where a picture is shown.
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
layout abilities_lay_out(const abilities *known, dio_terminal_protocol wanted,
                         const struct winsize *size);

// Shrinks the layout to the shape of a picture of that size, which it never enlarges.
void layout_fit(layout *place, uint32_t width, uint32_t height);
