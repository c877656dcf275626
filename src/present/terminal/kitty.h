// kitty's terminal graphics protocol.
#pragma once

#include <limits.h>

#include "present/terminal/layout.h"

enum {
    KITTY_MARKS = 129 // The numbers that a placeholder can carry, and so the most rows in tmux.
};

// The names that frames travel under, and the images that show them.
typedef struct kitty {
    uint64_t token;        // Makes its names and ids unlike any other's.
    char folder[PATH_MAX]; // For temporary files.
    uint64_t frames;
    bool keeps_images; // Each picture stays, as printed text does, in place of replacing the last.
} kitty;

void kitty_init(kitty *state);

// Asks which media the terminal can read, by offering a pixel through each.
void kitty_ask(const kitty *state, bool in_tmux, FILE *output);

// Removes the pixels that were offered, once the terminal has had its turn.
void kitty_withdraw_questions(const kitty *state);

// Whether the text of an APC string says that a medium works.
bool kitty_read_answer(const char *text, kitty_medium *medium);

// Shows a picture at the cursor, and then deletes the last one. A medium that fails, as shared
// memory does when it is full, gives way to the next for that frame.
bool kitty_show(kitty *state, const layout *place, const dio_image *picture, FILE *output,
                dio_error *error);

void kitty_delete_images(const kitty *state, bool in_tmux, FILE *output);

// Removes whatever the terminal has not read.
void kitty_remove_names(const kitty *state);
