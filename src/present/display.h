// A place where a live target shows its frames. It sees only pixels, and sends back events.
#pragma once

#include "base/os/native_window.h"
#include "diorama/events.h"
#include "diorama/target.h"

// How a display calls back. Any thread may call these from `open` until `close` returns, though not
// from a signal handler, and not while it holds a lock that the display's own calls take.
typedef struct display_listener {
    // A RESIZE event also gives the target its size.
    void (*post)(void *user, const dio_event *event);

    // `ready` may have become true. With `redraw`, the last frame is gone and must be shown again.
    void (*wake)(void *user, bool redraw);
    void *user;
} display_listener;

typedef struct display_traits {
    uint32_t width; // In pixels. While either is 0, nothing is drawn.
    uint32_t height;
    float density;        // Pixels for each unit of the desktop's layout; 0 stands for 1.
    double refresh_rate;  // In hertz; 0 stands for 60.
    bool key_releases;    // It knows when a key goes up.
    char name[32];        // Such as "x11", "wayland" or "kitty".
    native_window native; // Zeroed unless a device could draw straight into it.
} display_traits;

typedef enum display_setting {
    DISPLAY_TITLE,
    DISPLAY_FULL_SCREEN,
    DISPLAY_RELATIVE_MOUSE,
    DISPLAY_SIZE,
} display_setting;

typedef struct display_change {
    display_setting setting;
    const char *title; // Any bytes, of any length.
    bool on;
    uint32_t width;
    uint32_t height;
} display_change;

typedef struct display_kind {
    // It copies what it keeps of the options, whose `title` is not NULL.
    void *(*open)(const dio_options *options, const display_listener *listener, dio_error *error);
    void (*close)(void *state);

    // Any thread calls these two. `describe` does not wait. What a display cannot change is
    // DIO_UNSUPPORTED.
    void (*describe)(void *state, display_traits *traits);
    bool (*change)(void *state, const display_change *change, dio_error *error);

    // The render thread calls these two. While `ready` is false no frame is drawn, and the display
    // calls `wake` when that ends; NULL is always ready. A frame has four bytes a pixel, sRGB with
    // straight alpha, and is valid during the call. It has the size that `describe` gave a moment
    // ago. Under frame generation a second thread takes turns with it.
    bool (*ready)(void *state);
    bool (*present)(void *state, const dio_image *frame, dio_error *error);
} display_kind;

extern const display_kind window_display;
extern const display_kind terminal_display;
extern const display_kind sink_display;
