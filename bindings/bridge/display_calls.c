// The calls that concern a window, a terminal or browsers.
#include "calls.h"

typedef struct display_call {
    const char *title;
    bool on;
} display_call;

static bool set_title(dio_target *target, void *data, dio_error *error) {
    return dio_set_title(target, ((display_call *)data)->title, error);
}

static bool set_full_screen(dio_target *target, void *data, dio_error *error) {
    return dio_set_full_screen(target, ((display_call *)data)->on, error);
}

static bool set_relative_mouse(dio_target *target, void *data, dio_error *error) {
    return dio_set_relative_mouse(target, ((display_call *)data)->on, error);
}

typedef struct web_call {
    const char *url;
    const char *path;
    const char *title;
    bool paused;
} web_call;

static bool get_url(dio_target *target, void *data, UNUSED dio_error *error) {
    const char *url = dio_get_url(target);
    ((web_call *)data)->url = url ? url : "";
    return true;
}

static bool save_page(dio_target *target, void *data, dio_error *error) {
    const web_call *self = data;
    return dio_save_page(target, self->path, &(dio_page_options){self->title, self->paused}, error);
}

const call display_calls[] = {
    {"url", sizeof(web_call), get_url, NOTHING, SHAPE(VALUE(web_call, url))},
    {"save_page", sizeof(web_call), save_page,
     SHAPE(VALUE(web_call, path), VALUE(web_call, title), VALUE(web_call, paused)), NOTHING},
    {"set_title", sizeof(display_call), set_title, SHAPE(VALUE(display_call, title)), NOTHING},
    {"set_full_screen", sizeof(display_call), set_full_screen, SHAPE(VALUE(display_call, on)),
     NOTHING},
    {"set_relative_mouse", sizeof(display_call), set_relative_mouse, SHAPE(VALUE(display_call, on)),
     NOTHING},
    {0},
};
