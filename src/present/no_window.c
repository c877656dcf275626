// What stands in for windows in a build without SDL.
#include "base/error.h"
#include "present/display.h"

#ifndef SDL3_SONAME
static void *refuse(const dio_options *options, const display_listener *listener,
                    dio_error *error) {
    (void)options;
    (void)listener;
    error_set(error, DIO_UNSUPPORTED, "a window needs SDL 3, which diorama was built without");
    return NULL;
}

const display_kind window_display = {.open = refuse};

int dio_lend_main_thread(int (*program)(void *user), void *user) {
    return program(user);
}
#endif
