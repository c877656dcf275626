#include "live/desktop.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/library.h"

#ifdef SDL3_SONAME
#include "present/window/thread.h"

// clang-format off
#define SDL_FUNCTIONS(X)                                                                           \
    X(SDL_AttachVirtualJoystick) X(SDL_DetachVirtualJoystick) X(SDL_GetJoystickFromID)             \
    X(SDL_GetWindowID) X(SDL_GetWindows) X(SDL_PushEvent) X(SDL_SetJoystickVirtualAxis)            \
    X(SDL_SetJoystickVirtualButton) X(SDL_UpdateJoysticks) X(SDL_free) X(SDL_SetHint)            \
    X(SDL_SetWindowMaximumSize)
// clang-format on
LIBRARY_DEFINE(sdl, SDL_FUNCTIONS)

static SDL_Window *first_window(void) {
    SDL_Window **windows = sdl.SDL_GetWindows(NULL);
    SDL_Window *first = windows[0];
    sdl.SDL_free((void *)windows);
    return first;
}

static void push_cover(void *covered) {
    SDL_EventType type = *(bool *)covered ? SDL_EVENT_WINDOW_OCCLUDED : SDL_EVENT_WINDOW_EXPOSED;
    sdl.SDL_PushEvent(
        &(SDL_Event){.window = {type, .windowID = sdl.SDL_GetWindowID(first_window())}});
}

void desktop_cover(bool covered) {
    assert_true(library_load(&sdl_library, SDL3_SONAME, "the test", NULL));
    window_thread_run(push_cover, &covered);
}

static void set_largest_side(void *side) {
    sdl.SDL_SetWindowMaximumSize(first_window(), *(int *)side, *(int *)side);
}

void desktop_limit_size(int side) {
    assert_true(library_load(&sdl_library, SDL3_SONAME, "the test", NULL));
    window_thread_run(set_largest_side, &side);
}

static void push_close_and_drop(void *path) {
    SDL_WindowID id = sdl.SDL_GetWindowID(first_window());
    sdl.SDL_PushEvent(&(SDL_Event){.window = {SDL_EVENT_WINDOW_CLOSE_REQUESTED, .windowID = id}});
    sdl.SDL_PushEvent(&(SDL_Event){.drop = {SDL_EVENT_DROP_FILE, .windowID = id, .data = path}});
}

void desktop_close_and_drop(const char *path) {
    assert_true(library_load(&sdl_library, SDL3_SONAME, "the test", NULL));
    window_thread_run(push_close_and_drop, (void *)path);
}

void desktop_set_density(const char *factor) {
    assert_true(library_load(&sdl_library, SDL3_SONAME, "the test", NULL));
    sdl.SDL_SetHint(SDL_HINT_VIDEO_X11_SCALING_FACTOR, factor);
}

typedef struct gamepad_use {
    int step;
    SDL_JoystickID id;
} gamepad_use;

static void take_gamepad_step(void *context) {
    gamepad_use *use = context;
    if (use->step == 0) {
        SDL_VirtualJoystickDesc pad = {.version = sizeof pad,
                                       .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                       .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                       .nbuttons = SDL_GAMEPAD_BUTTON_COUNT,
                                       .name = "Test pad"};
        use->id = sdl.SDL_AttachVirtualJoystick(&pad);
    } else if (use->step == 1) {
        sdl.SDL_SetJoystickVirtualButton(sdl.SDL_GetJoystickFromID(use->id),
                                         SDL_GAMEPAD_BUTTON_START, true);
    } else if (use->step == 2) {
        sdl.SDL_SetJoystickVirtualAxis(sdl.SDL_GetJoystickFromID(use->id), SDL_GAMEPAD_AXIS_RIGHTY,
                                       SDL_JOYSTICK_AXIS_MIN);
    } else {
        sdl.SDL_DetachVirtualJoystick(use->id);
    }
    sdl.SDL_UpdateJoysticks();
}

void desktop_use_gamepad(void (*after_each_step)(void *context, int step), void *context) {
    assert_true(library_load(&sdl_library, SDL3_SONAME, "the test", NULL));
    for (gamepad_use use = {0}; use.step < 4; use.step++) {
        window_thread_run(take_gamepad_step, &use);
        after_each_step(context, use.step);
    }
}

static const char *const MISSING_LIBRARY = NULL;
#else
void desktop_cover(bool covered) {
    (void)covered;
}

void desktop_limit_size(int side) {
    (void)side;
}

void desktop_set_density(const char *factor) {
    (void)factor;
}

void desktop_close_and_drop(const char *path) {
    (void)path;
}

void desktop_use_gamepad(void (*after_each_step)(void *context, int step), void *context) {
    (void)after_each_step;
    (void)context;
}

static const char *const MISSING_LIBRARY = "SDL 3";
#endif

static const char *start_server(desktop *place) {
    process probe;
    if (!process_start(&probe, (const char *[]){"xdotool", "version", NULL}, NULL)) {
        return "xdotool";
    }
    process_finish(&probe, NULL);
    char screen[32];
    (void)snprintf(screen, sizeof screen, "%dx%dx24", DESKTOP_WIDTH, DESKTOP_HEIGHT);
    const char *command[] = {"Xvfb", "-displayfd", "1",           "-screen",  "0",
                             screen, "-fbdir",     place->folder, "-noreset", "-nolisten",
                             "tcp",  "-nocursor",  NULL};
    if (!process_start(&place->server, command, NULL)) {
        return "Xvfb";
    }
    char name[16] = ":";
    for (size_t i = 1; name[i - 1] != '\n'; i++) {
        assert_true(i + 1 < sizeof name);
        assert_true(process_read(&place->server, &name[i], 1, clock_seconds() + 60));
    }
    name[strlen(name) - 1] = 0;
    setenv("DISPLAY", name, true);
    setenv("SDL_VIDEO_DRIVER", "x11", true);
    return NULL;
}

void desktop_start(desktop *place) {
    *place = (desktop){.folder = "/tmp/diorama-desktop-XXXXXX"};
    assert_non_null(mkdtemp(place->folder));
    place->missing = MISSING_LIBRARY ? MISSING_LIBRARY : start_server(place);
}

void desktop_stop(desktop *place) {
    if (!place->missing) {
        kill(place->server.id, SIGTERM); // So that it removes its socket and its file.
        process_finish(&place->server, NULL);
    }
    rmdir(place->folder);
}

void desktop_require(const desktop *place) {
    if (place->missing) {
        print_message("skipped: this needs %s, which is not installed\n", place->missing);
        skip();
    }
}

void desktop_do(const char *first, ...) {
    const char *command[128] = {"xdotool", first};
    va_list words;
    va_start(words, first);
    for (size_t i = 2; command[i - 1] && i + 1 < sizeof command / sizeof *command; i++) {
        command[i] = va_arg(words, const char *);
    }
    va_end(words);
    process tool;
    dio_error error;
    assert_ok(process_start(&tool, command, &error) && process_finish(&tool, &error), error);
}

// The file is an X window dump: a big-endian header, a colour table, and rows of BGRX.
void desktop_screenshot(const desktop *place, uint32_t left, uint32_t top, uint32_t width,
                        uint32_t height, uint8_t *pixels) {
    enum {
        HEADER_BYTES = 0,
        ROW_BYTES = 12,
        COLOR_COUNT = 19,
        COLOR_BYTES = 12
    };
    char path[96];
    (void)snprintf(path, sizeof path, "%s/Xvfb_screen0", place->folder);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint32_t header[25];
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    long start = ntohl(header[HEADER_BYTES]) + (long)COLOR_BYTES * ntohl(header[COLOR_COUNT]);
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *row = pixels + (size_t)4 * width * y;
        long offset = start + (long)(top + y) * ntohl(header[ROW_BYTES]) + 4L * left;
        assert_int_equal(fseek(file, offset, SEEK_SET), 0);
        assert_int_equal(fread(row, 4, width, file), width);
        for (size_t x = 0; x < width; x++) {
            uint8_t blue = row[4 * x];
            row[4 * x] = row[4 * x + 2];
            row[4 * x + 2] = blue;
            row[4 * x + 3] = 255;
        }
    }
    (void)fclose(file);
}
