// A window as its window system names it, which is what a graphics driver needs.
#pragma once

#include <stdint.h>

typedef enum window_system {
    WINDOW_SYSTEM_NONE,
    WINDOW_SYSTEM_X11,
    WINDOW_SYSTEM_WAYLAND,
} window_system;

typedef struct native_window {
    window_system system;
    void *connection;    // A Display or a wl_display.
    void *surface;       // A wl_surface.
    uint64_t x11_window; // A Window.
} native_window;
