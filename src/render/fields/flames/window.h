// The part of a flame's plane that is drawn, and how finely.
#pragma once

#include "render/fields/flames/flame.h"

// The rectangle of the instance's XY plane that the picture shows.
typedef struct flame_window {
    vec2 corner; // The top left one.
    vec2 pixel;  // A pixel's size.
    uint32_t width;
    uint32_t height;
    uint32_t supersample;
} flame_window;

// The whole view, pixel for pixel, or the flame's frame at about its size on screen. It leaves
// `supersample` to the caller.
flame_window flame_window_for(const dio_flame_data *data, const flame_view *view);

// Whatever their `supersample`.
bool flame_windows_match(const flame_window *a, const flame_window *b);

static inline size_t cell_count(const flame_window *window) {
    return (size_t)window->width * window->height * window->supersample * window->supersample;
}
