// Turns a terminal's keys and mouse reports into the events that a window gives.
#pragma once

#include "diorama/events.h"
#include "present/terminal/sequences.h"

typedef struct terminal_input {
    void (*post)(void *user, const dio_event *event);
    void *user;
    bool key_releases;    // The terminal reports them; otherwise each key goes up at once.
    float mouse_scale[2]; // The target's pixels for each unit of a mouse report.

    // The rest starts zeroed.
    bool mouse_seen;
    float mouse[2];
    uint32_t buttons;
    bool pasting;
    size_t text_bytes;
    char text[DIO_EVENT_TEXT_BYTES]; // Typed or pasted, and not yet posted.
} terminal_input;

// Posts what the sequence stands for, if anything.
void input_take(terminal_input *input, const sequence *read);
