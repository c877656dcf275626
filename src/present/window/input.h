// Turning SDL's input events into diorama's.
#pragma once

#include <SDL3/SDL.h>

#include "diorama/events.h"

// What a window remembers between events.
typedef struct input_state {
    float pixels_per_unit; // Of SDL's window coordinates.
    bool relative;
    bool focused;
    uint32_t modifiers;
    uint32_t buttons;
} input_state;

// False for an event that has no counterpart. A gamepad's name is left to the caller.
bool input_translate(input_state *state, const SDL_Event *from, dio_event *to);
