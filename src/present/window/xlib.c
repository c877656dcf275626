#include "present/window/xlib.h"

#include <stddef.h>

#include "base/os/library.h"

// Xlib's XErrorEvent, so that building does not call for its headers.
typedef struct x_error {
    int type;
    void *display;
    unsigned long resource;
    unsigned long serial;
    unsigned char error_code;
    unsigned char request_code;
    unsigned char minor_code;
} x_error;

typedef int x_error_handler(void *display, x_error *error);
x_error_handler *XSetErrorHandler(x_error_handler *handler);

// Loading it here also keeps it, and its tables, when SDL lets go of it.
#define XLIB_FUNCTIONS(X) X(XSetErrorHandler)
LIBRARY_DEFINE(xlib, XLIB_FUNCTIONS)

static x_error_handler *earlier_handler;

static int ignore_late_message(void *display, x_error *error) {
    enum {
        BAD_WINDOW = 3,
        SEND_EVENT = 25
    };
    bool is_late = error->error_code == BAD_WINDOW && error->request_code == SEND_EVENT;
    return is_late || !earlier_handler ? 0 : earlier_handler(display, error);
}

void xlib_guard_start(void) {
    if (library_load(&xlib_library, "libX11.so.6", "a window", NULL)) {
        earlier_handler = xlib.XSetErrorHandler(ignore_late_message);
    }
}

void xlib_guard_stop(void) {
    if (xlib_library.loaded) {
        xlib.XSetErrorHandler(earlier_handler);
    }
}
