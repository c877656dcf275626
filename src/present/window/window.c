// The display that is a window. Where no swapchain draws into it, frames wait in a mailbox for the
// window thread.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/library.h"
#include "base/text.h"
#include "base/vector.h"
#include "present/display.h"
#include "present/window/input.h"
#include "present/window/thread.h"

// clang-format off
#define SDL_FUNCTIONS(X)                                                                           \
    X(SDL_ConvertPixels) X(SDL_CreateWindow) X(SDL_DestroyWindow) X(SDL_GetCurrentDisplayMode)     \
    X(SDL_GetCurrentVideoDriver) X(SDL_GetDisplayContentScale) X(SDL_GetDisplayForWindow)          \
    X(SDL_GetError) X(SDL_GetGamepadFromID) X(SDL_GetGamepadNameForID) X(SDL_GetGamepads)          \
    X(SDL_GetNumberProperty) X(SDL_GetPointerProperty) X(SDL_GetPrimaryDisplay)                    \
    X(SDL_GetWindowDisplayScale) X(SDL_GetWindowFlags) X(SDL_GetWindowPixelDensity)                \
    X(SDL_GetWindowProperties) X(SDL_GetWindowSizeInPixels) X(SDL_GetWindowSurface) X(SDL_SetHint) \
    X(SDL_SetPointerProperty) X(SDL_SetWindowFullscreen) X(SDL_SetWindowRelativeMouseMode)         \
    X(SDL_SetWindowSize) X(SDL_SetWindowTitle) X(SDL_StartTextInput) X(SDL_SyncWindow)             \
    X(SDL_UpdateWindowSurface) X(SDL_free)
// clang-format on
LIBRARY_DEFINE(sdl, SDL_FUNCTIONS)

typedef struct window {
    display_listener listener;

    // Only the window thread uses these.
    SDL_Window *handle;
    window_handler handler;
    input_state input;

    // The window thread's while the mailbox is full, and otherwise the render thread's.
    ARRAY(uint32_t) mailbox;
    uint32_t mailbox_width, mailbox_height;
    dio_error failure; // Of showing the last frame.

    pthread_mutex_t lock; // Guards the rest.
    display_traits traits;
    bool mailbox_is_full;
    bool is_covered; // Wayland takes no frames then, and a swapchain would wait until it does.
} window;

// A call that is made on the window thread.
typedef struct errand {
    window *self;
    const dio_options *options;
    const display_change *change;
    dio_error *error;
    bool succeeded;
} errand;

static bool fail_while(dio_error *error, const char *doing) {
    return FAIL(error, DIO_IO, "%s failed: %s", doing, sdl.SDL_GetError());
}

static native_window find_native(SDL_Window *handle) {
    SDL_PropertiesID facts = sdl.SDL_GetWindowProperties(handle);
    void *x11 = sdl.SDL_GetPointerProperty(facts, SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    if (x11) {
        Sint64 id = sdl.SDL_GetNumberProperty(facts, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
        return (native_window){WINDOW_SYSTEM_X11, x11, .x11_window = (uint64_t)id};
    }
    void *wayland =
        sdl.SDL_GetPointerProperty(facts, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, NULL);
    return (native_window){
        wayland ? WINDOW_SYSTEM_WAYLAND : WINDOW_SYSTEM_NONE, wayland,
        sdl.SDL_GetPointerProperty(facts, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, NULL)};
}

static display_traits measure(SDL_Window *handle) {
    int width = 0;
    int height = 0;
    if (!(sdl.SDL_GetWindowFlags(handle) & SDL_WINDOW_MINIMIZED)) {
        sdl.SDL_GetWindowSizeInPixels(handle, &width, &height);
    }
    const SDL_DisplayMode *mode =
        sdl.SDL_GetCurrentDisplayMode(sdl.SDL_GetDisplayForWindow(handle));
    display_traits traits = {
        .width = (uint32_t)CLAMP(width, 0, LIMIT_PICTURE_SIDE),
        .height = (uint32_t)CLAMP(height, 0, LIMIT_PICTURE_SIDE),
        .density = sdl.SDL_GetWindowDisplayScale(handle),
        .refresh_rate = mode && mode->refresh_rate_denominator > 0
                            ? (double)mode->refresh_rate_numerator / mode->refresh_rate_denominator
                            : 0,
        .key_releases = true,
        .native = find_native(handle),
    };
    (void)snprintf(traits.name, sizeof traits.name, "%s", sdl.SDL_GetCurrentVideoDriver());
    return traits;
}

static void update_traits(window *self) {
    display_traits now = measure(self->handle);
    float density = sdl.SDL_GetWindowPixelDensity(self->handle);
    self->input.pixels_per_unit = density > 0 ? density : 1;
    pthread_mutex_lock(&self->lock);
    display_traits before = self->traits;
    self->traits = now;
    pthread_mutex_unlock(&self->lock);
    if (now.width != before.width || now.height != before.height || now.density != before.density) {
        dio_event resized = {DIO_EVENT_RESIZE, .width = now.width, .height = now.height,
                             .value = now.density};
        self->listener.post(self->listener.user, &resized);
    }
}

static bool may_change_traits(Uint32 type) {
    return type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED || type == SDL_EVENT_WINDOW_MINIMIZED ||
           type == SDL_EVENT_WINDOW_RESTORED || type == SDL_EVENT_WINDOW_MAXIMIZED ||
           type == SDL_EVENT_WINDOW_DISPLAY_CHANGED ||
           type == SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED ||
           type == SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED;
}

static void handle_event(void *user, const SDL_Event *from) {
    window *self = user;
    dio_event event;
    if (may_change_traits(from->type)) {
        update_traits(self);
    } else if (from->type == SDL_EVENT_WINDOW_EXPOSED || from->type == SDL_EVENT_WINDOW_OCCLUDED) {
        pthread_mutex_lock(&self->lock);
        self->is_covered = from->type == SDL_EVENT_WINDOW_OCCLUDED;
        pthread_mutex_unlock(&self->lock);
        self->listener.wake(self->listener.user, true);
    } else if (input_translate(&self->input, from, &event)) {
        const char *name = from->type == SDL_EVENT_GAMEPAD_ADDED
                               ? sdl.SDL_GetGamepadNameForID(event.gamepad)
                               : NULL;
        if (name) {
            (void)snprintf(event.text, sizeof event.text, "%s", name);
        }
        self->listener.post(self->listener.user, &event);
    }
}

// Those that came before this window did. The rest have yet to be announced to everyone.
static void announce_gamepads(window *self) {
    SDL_JoystickID *ids = sdl.SDL_GetGamepads(NULL);
    for (size_t i = 0; ids && ids[i]; i++) {
        if (sdl.SDL_GetGamepadFromID(ids[i])) {
            handle_event(self, &(SDL_Event){.gdevice = {SDL_EVENT_GAMEPAD_ADDED, .which = ids[i]}});
        }
    }
    sdl.SDL_free(ids);
}

static bool set_title(window *self, const char *title) {
    char printable[LIMIT_NAME_BYTES];
    (void)snprintf(printable, sizeof printable, "%s", title);
    text_make_printable(printable);
    return sdl.SDL_SetWindowTitle(self->handle, printable);
}

static int scale_side(uint32_t side, float factor) {
    return (int)CLAMP(lroundf((float)side * factor), 1, LIMIT_PICTURE_SIDE);
}

static void create(void *context) {
    errand *job = context;
    window *self = job->self;
    const dio_options *options = job->options;
    // On X11 pixels go straight to the server, where by default SDL would start OpenGL for them.
    bool is_x11 = strcmp(sdl.SDL_GetCurrentVideoDriver(), "x11") == 0;
    sdl.SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, is_x11 ? "0" : "1");
    // X11 counts in pixels and gives a scale to apply; Wayland applies its own.
    float scale = MAX(sdl.SDL_GetDisplayContentScale(sdl.SDL_GetPrimaryDisplay()), 1.0f);
    self->handle = sdl.SDL_CreateWindow("", scale_side(options->width, scale),
                                        scale_side(options->height, scale),
                                        SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                                            (options->full_screen ? SDL_WINDOW_FULLSCREEN : 0));
    job->succeeded = self->handle || fail_while(job->error, "opening a window");
    if (!job->succeeded) {
        return;
    }
    self->handler = (window_handler){handle_event, self};
    sdl.SDL_SetPointerProperty(sdl.SDL_GetWindowProperties(self->handle), WINDOW_HANDLER_PROPERTY,
                               &self->handler);
    set_title(self, options->title);
    sdl.SDL_StartTextInput(self->handle);
    update_traits(self);
    announce_gamepads(self);
}

static void destroy(void *context) {
    window *self = context;
    if (self->handle) {
        sdl.SDL_DestroyWindow(self->handle);
    }
}

static void window_close(void *state) {
    window *self = state;
    window_thread_run(destroy, self);
    window_thread_leave();
    ARRAY_FREE(self->mailbox);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

static void *window_open(const dio_options *options, const display_listener *listener,
                         dio_error *error) {
    window *self = malloc(sizeof *self);
    if (!(self || FAIL_MEMORY(error)) ||
        !library_load(&sdl_library, SDL3_SONAME, "a window", error) || !window_thread_join(error)) {
        free(self);
        return NULL;
    }
    *self = (window){.listener = *listener, .lock = PTHREAD_MUTEX_INITIALIZER};
    errand job = {self, .options = options, .error = error};
    window_thread_run(create, &job);
    if (!job.succeeded) {
        window_close(self);
        return NULL;
    }
    return self;
}

static void window_describe(void *state, display_traits *traits) {
    window *self = state;
    pthread_mutex_lock(&self->lock);
    *traits = self->traits;
    pthread_mutex_unlock(&self->lock);
}

static bool resize(window *self, uint32_t width, uint32_t height) {
    float units_per_pixel = 1 / self->input.pixels_per_unit;
    if (!sdl.SDL_SetWindowSize(self->handle, scale_side(width, units_per_pixel),
                               scale_side(height, units_per_pixel))) {
        return false;
    }
    sdl.SDL_SyncWindow(self->handle); // The window manager may have its own ideas.
    update_traits(self);
    return true;
}

static bool apply_change(window *self, const display_change *change) {
    switch (change->setting) {
    case DISPLAY_TITLE:
        return set_title(self, change->title);
    case DISPLAY_FULL_SCREEN:
        return sdl.SDL_SetWindowFullscreen(self->handle, change->on);
    case DISPLAY_RELATIVE_MOUSE:
        if (!sdl.SDL_SetWindowRelativeMouseMode(self->handle, change->on)) {
            return false;
        }
        self->input.relative = change->on;
        return true;
    default:
        return resize(self, change->width, change->height);
    }
}

static void run_change(void *context) {
    errand *job = context;
    job->succeeded =
        apply_change(job->self, job->change) || fail_while(job->error, "changing the window");
}

static bool window_change(void *state, const display_change *change, dio_error *error) {
    errand job = {state, .change = change, .error = error};
    window_thread_run(run_change, &job);
    return job.succeeded;
}

static void set_mailbox_full(window *self, bool is_full) {
    pthread_mutex_lock(&self->lock);
    self->mailbox_is_full = is_full;
    pthread_mutex_unlock(&self->lock);
}

static bool window_ready(void *state) {
    window *self = state;
    pthread_mutex_lock(&self->lock);
    bool is_ready = !self->mailbox_is_full && !self->is_covered;
    pthread_mutex_unlock(&self->lock);
    return is_ready;
}

// If the window has another size by now, a frame of that size is on its way.
static void empty_mailbox(void *context) {
    window *self = context;
    SDL_Surface *surface = sdl.SDL_GetWindowSurface(self->handle);
    bool shown = surface && sdl.SDL_ConvertPixels(MIN(surface->w, (int)self->mailbox_width),
                                                  MIN(surface->h, (int)self->mailbox_height),
                                                  SDL_PIXELFORMAT_XRGB8888, self->mailbox.at,
                                                  (int)(sizeof(uint32_t) * self->mailbox_width),
                                                  surface->format, surface->pixels, surface->pitch);
    if (shown) {
        sdl.SDL_UpdateWindowSurface(self->handle); // It fails only for a surface that is outdated.
    } else {
        fail_while(&self->failure, "showing pixels in the window");
    }
    set_mailbox_full(self, false);
    self->listener.wake(self->listener.user, false);
}

// To SDL's usual order, over black. The division by 255 is exact for products of bytes.
static void flatten(const uint8_t *restrict rgba, size_t count, uint32_t *restrict xrgb) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, rgba + sizeof word * i, sizeof word);
        uint32_t alpha = word >> 24;
        uint32_t outer = (word & 0x00FF00FF) * alpha + 0x00800080;
        uint32_t green = (word >> 8 & 0xFF) * alpha + 0x80;
        outer = (outer + (outer >> 8 & 0x00FF00FF)) >> 8 & 0x00FF00FF;
        xrgb[i] = 0xFF000000 | outer << 16 | outer >> 16 | ((green + (green >> 8)) & 0xFF00);
    }
}

static bool window_present(void *state, const dio_image *frame, dio_error *error) {
    window *self = state;
    if (self->failure.code != DIO_OK) {
        error_set(error, self->failure.code, "%s", self->failure.message);
        self->failure.code = DIO_OK;
        return false;
    }
    size_t count = (size_t)frame->width * frame->height;
    if (!ARRAY_RESERVE(self->mailbox, count)) {
        return FAIL_MEMORY(error);
    }
    flatten(frame->pixels, count, self->mailbox.at);
    self->mailbox_width = frame->width;
    self->mailbox_height = frame->height;
    set_mailbox_full(self, true);
    window_thread_post(empty_mailbox, self);
    return true;
}

const display_kind window_display = {
    .open = window_open,
    .close = window_close,
    .describe = window_describe,
    .change = window_change,
    .ready = window_ready,
    .present = window_present,
};
