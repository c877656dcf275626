// An X server of the test's own, and a user who works it with xdotool.
#pragma once

#include "base/os/process.h"
#include "support/test.h"

#include "diorama/diorama.h"

enum {
    DESKTOP_WIDTH = 400,
    DESKTOP_HEIGHT = 300,
};

typedef struct desktop {
    process server;
    char folder[64];     // Holds the server's screen as a file.
    const char *missing; // What there is none of, or NULL.
} desktop;

// Points DISPLAY at it.
void desktop_start(desktop *place);
void desktop_stop(desktop *place);

// Skips the test, and says why, if something is missing.
void desktop_require(const desktop *place);

// Runs xdotool with these words, which end with NULL.
void desktop_do(const char *first, ...);

// Copies part of the screen as RGBA.
void desktop_screenshot(const desktop *place, uint32_t left, uint32_t top, uint32_t width,
                        uint32_t height, uint8_t *pixels);

// What no tool can do without a window manager or hardware, done through SDL: to the first window,
// a request to close and a dropped file; and a gamepad that comes, is pressed and pushed, and goes.
void desktop_close_and_drop(const char *path);
void desktop_use_gamepad(void (*after_each_step)(void *context, int step), void *context);

// Likewise, to the first window: hiding it behind others, and holding its sides to a length.
void desktop_cover(bool covered);
void desktop_limit_size(int side);

// For windows that open while no other is open; NULL takes it back.
void desktop_set_density(const char *factor);
