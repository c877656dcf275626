// The one thread that talks to SDL, for all the windows of the process. It runs while any is open.
#pragma once

#include <SDL3/SDL.h>

#include "diorama/error.h"

// What a window hears, on that thread. It is kept in the SDL window's properties under this name.
#define WINDOW_HANDLER_PROPERTY "diorama.handler"

typedef struct window_handler {
    void (*handle)(void *user, const SDL_Event *event);
    void *user;
} window_handler;

bool window_thread_join(dio_error *error);
void window_thread_leave(void);

typedef void window_task(void *context);

// Between those two, any other thread may have it run a task. Tasks run in the order given; the
// first of these returns at once, and the second when the task is done.
void window_thread_post(window_task *task, void *context);
void window_thread_run(window_task *task, void *context);
