// What a terminal can do: the questions that ask it, and what its answers mean. An answer may come
// at any time or never.
#pragma once

#include <stdio.h>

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
    uint32_t sixel_colors;   // 0 if not known.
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
