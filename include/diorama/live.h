// Live targets: a window, a terminal, or frames handed to the program. They draw by themselves at
// the display's rate, between the last two ticks, and draw nothing while the scene is at rest.
#pragma once

#include "diorama/image.h"
#include "diorama/stream.h"

typedef enum dio_terminal_protocol {
    DIO_TERMINAL_AUTO, // The best that the terminal says it has.
    DIO_TERMINAL_KITTY,
    DIO_TERMINAL_SIXEL,
    DIO_TERMINAL_ITERM,
    DIO_TERMINAL_BLOCKS,
} dio_terminal_protocol;

typedef enum dio_vsync {
    DIO_VSYNC_ON,      // Never tears, and never draws faster than the display.
    DIO_VSYNC_MAILBOX, // Never tears; draws up to `max_fps`, and the display takes the newest.
    DIO_VSYNC_OFF,     // May tear; draws up to `max_fps`.
} dio_vsync;

// Of the display. Captures are always sRGB.
typedef enum dio_color_space {
    DIO_COLOR_SRGB,
    DIO_COLOR_DISPLAY_P3,
    DIO_COLOR_HDR,
} dio_color_space;

typedef enum dio_resolution {
    DIO_RESOLUTION_AUTO,     // Adaptive on a CPU device, and full on others.
    DIO_RESOLUTION_FULL,     // Every frame has the display's size.
    DIO_RESOLUTION_ADAPTIVE, // Smaller while things move, to hold 30 frames a second.
} dio_resolution;

// Receives the frames one at a time, on the target's threads: four bytes a pixel, sRGB, valid
// during the call. `show` must not call diorama.
typedef struct dio_frame_sink {
    void (*show)(void *user, const dio_image *frame);
    void *user;
} dio_frame_sink;

// Prints a picture of four bytes a pixel in the process's terminal, where it stays among the text.
// One that is larger than the terminal is made to fit.
DIO_API bool dio_image_print(const dio_image *image, dio_terminal_protocol protocol,
                             dio_error *error);

// Sets the window's title, or the terminal's status line.
DIO_API bool dio_set_title(dio_target *target, const char *title, dio_error *error);

// Makes the window fill the screen, or stop. A RESIZE event follows when the size has changed.
DIO_API bool dio_set_full_screen(dio_target *target, bool full_screen, dio_error *error);

// Hides the pointer and holds it in the window; its motion comes as RELATIVE_MOUSE events.
DIO_API bool dio_set_relative_mouse(dio_target *target, bool relative, dio_error *error);

// Moves the clock of a target opened with `seekable_clock` to that time, which starts at 0. It
// returns once the frame that is due by then, if any, has been shown.
DIO_API bool dio_seek_clock(dio_target *target, double seconds, dio_error *error);

// For systems whose windows belong to the main thread. Call it there before any window is open: it
// runs `program` on another thread, serves every window on this one, and gives what `program`
// gives, which must close its windows first. Without it, diorama starts a thread for windows.
DIO_API int dio_lend_main_thread(int (*program)(void *user), void *user);
