#include "present/window/thread.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/library.h"
#include "base/os/thread.h"
#include "diorama/live.h"
#include "present/window/xlib.h"

// clang-format off
#define SDL_FUNCTIONS(X)                                                                           \
    X(SDL_CloseGamepad) X(SDL_Delay) X(SDL_GetError) X(SDL_GetGamepadFromID)                       \
    X(SDL_GetPointerProperty) X(SDL_GetWindowFromEvent) X(SDL_GetWindowProperties)                 \
    X(SDL_GetWindows) X(SDL_InitSubSystem) X(SDL_OpenGamepad) X(SDL_PushEvent)                     \
    X(SDL_QuitSubSystem) X(SDL_SetHint) X(SDL_WaitEvent) X(SDL_free) X(SDL_CleanupTLS)   \
    X(SDL_RegisterEvents)
// clang-format on
LIBRARY_DEFINE(sdl, SDL_FUNCTIONS)

typedef enum thread_phase {
    PHASE_IDLE,
    PHASE_STARTING,
    PHASE_SERVING,
} thread_phase;

static struct {
    atomic_int process; // The one whose windows are open, which a forked child is not; or 0.

    pthread_mutex_t turn; // Held through each join and leave, and guards the next three.
    uint32_t members;
    Uint32 task_event; // The type of SDL event that a task travels as.
    pthread_t id;      // Unless the main thread is lent.

    // Held while a task is posted or run. SDL wakes the thread through one of its windows, which
    // a task must not destroy meanwhile.
    pthread_mutex_t posting;

    pthread_mutex_t lock; // Guards the rest.
    pthread_cond_t changed;
    thread_phase phase;
    bool is_lent;
    dio_error failure; // Of the last start.
} shared = {.turn = PTHREAD_MUTEX_INITIALIZER,
            .posting = PTHREAD_MUTEX_INITIALIZER,
            .lock = PTHREAD_MUTEX_INITIALIZER,
            .changed = PTHREAD_COND_INITIALIZER};

static void enter_phase(thread_phase phase) {
    pthread_mutex_lock(&shared.lock);
    shared.phase = phase;
    pthread_cond_broadcast(&shared.changed);
    pthread_mutex_unlock(&shared.lock);
}

static thread_phase wait_while(thread_phase phase) {
    pthread_mutex_lock(&shared.lock);
    while (shared.phase == phase) {
        pthread_cond_wait(&shared.changed, &shared.lock);
    }
    phase = shared.phase;
    pthread_mutex_unlock(&shared.lock);
    return phase;
}

// The environment overrides these.
static void set_hints(void) {
    // Left to itself, SDL would fall back to drivers that show nothing.
    sdl.SDL_SetHint(SDL_HINT_VIDEO_DRIVER, getenv("WAYLAND_DISPLAY") ? "wayland,x11" : "x11");
    sdl.SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    sdl.SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl.SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    sdl.SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
}

static void tell_window(SDL_Window *window, const SDL_Event *event) {
    const window_handler *handler = sdl.SDL_GetPointerProperty(sdl.SDL_GetWindowProperties(window),
                                                               WINDOW_HANDLER_PROPERTY, NULL);
    if (handler) {
        handler->handle(handler->user, event);
    }
}

static void deliver(const SDL_Event *event) {
    SDL_Window *addressee = sdl.SDL_GetWindowFromEvent(event);
    if (addressee) {
        tell_window(addressee, event);
        return;
    }
    bool concerns_all =
        (event->type >= SDL_EVENT_DISPLAY_FIRST && event->type <= SDL_EVENT_DISPLAY_LAST) ||
        (event->type >= SDL_EVENT_GAMEPAD_AXIS_MOTION && event->type <= SDL_EVENT_GAMEPAD_REMOVED);
    SDL_Window **windows = concerns_all ? sdl.SDL_GetWindows(NULL) : NULL;
    for (size_t i = 0; windows && windows[i]; i++) {
        tell_window(windows[i], event);
    }
    sdl.SDL_free((void *)windows);
}

// False for the task that is NULL.
static bool run_task(const SDL_UserEvent *event) {
    window_task *task = NULL;
    memcpy((void *)&task, (const void *)&event->data1, sizeof task);
    pthread_mutex_lock(&shared.posting);
    if (task) {
        task(event->data2);
    }
    pthread_mutex_unlock(&shared.posting);
    return task != NULL;
}

// Only the last member ends this, since the others would wait for ever for their tasks.
static void serve_events(void) {
    for (SDL_Event event;;) {
        if (!sdl.SDL_WaitEvent(&event)) {
            sdl.SDL_Delay(1);
            continue;
        }
        if (event.type == shared.task_event && !run_task(&event.user)) {
            return;
        }
        if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
            sdl.SDL_OpenGamepad(event.gdevice.which);
        } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
            sdl.SDL_CloseGamepad(sdl.SDL_GetGamepadFromID(event.gdevice.which));
        }
        deliver(&event);
    }
}

static void serve(void) {
    set_hints();
    xlib_guard_start();
    if (sdl.SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        bool has_gamepads = sdl.SDL_InitSubSystem(SDL_INIT_GAMEPAD);
        enter_phase(PHASE_SERVING);
        serve_events();
        sdl.SDL_QuitSubSystem(SDL_INIT_VIDEO | (has_gamepads ? SDL_INIT_GAMEPAD : 0));
    } else {
        error_set(&shared.failure, DIO_UNSUPPORTED,
                  "a window needs an X11 or Wayland display, named in DISPLAY or WAYLAND_DISPLAY "
                  "(%s)",
                  sdl.SDL_GetError());
    }
    xlib_guard_stop();
    sdl.SDL_CleanupTLS();
    enter_phase(PHASE_IDLE);
}

static void *serve_on_own_thread(void *unused) {
    serve();
    return unused;
}

static bool start(dio_error *error) {
    if (!library_load(&sdl_library, SDL3_SONAME, "a window", error)) {
        return false;
    }
    shared.task_event = shared.task_event ? shared.task_event : sdl.SDL_RegisterEvents(1);
    enter_phase(PHASE_STARTING);
    if (!shared.is_lent && !thread_start(&shared.id, "diorama window", serve_on_own_thread, NULL)) {
        enter_phase(PHASE_IDLE);
        return FAIL(error, DIO_OUT_OF_MEMORY, "the window thread could not start");
    }
    if (wait_while(PHASE_STARTING) == PHASE_SERVING) {
        return true;
    }
    if (!shared.is_lent) {
        pthread_join(shared.id, NULL);
    }
    return FAIL(error, shared.failure.code, "%s", shared.failure.message);
}

bool window_thread_join(dio_error *error) {
    int owner = shared.process;
    if (owner != 0 && owner != getpid()) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "this process was forked while its parent had a window, so it can only open "
                    "one in a host");
    }
    pthread_mutex_lock(&shared.turn);
    bool joined = shared.members > 0 || start(error);
    shared.members += joined;
    shared.process = shared.members > 0 ? getpid() : 0;
    pthread_mutex_unlock(&shared.turn);
    return joined;
}

void window_thread_leave(void) {
    pthread_mutex_lock(&shared.turn);
    if (--shared.members == 0) {
        window_thread_post(NULL, NULL);
        wait_while(PHASE_SERVING);
        if (!shared.is_lent) {
            pthread_join(shared.id, NULL);
        }
        shared.process = 0;
    }
    pthread_mutex_unlock(&shared.turn);
}

static bool push(SDL_Event *event) {
    pthread_mutex_lock(&shared.posting);
    bool pushed = sdl.SDL_PushEvent(event);
    pthread_mutex_unlock(&shared.posting);
    return pushed;
}

void window_thread_post(window_task *task, void *context) {
    SDL_Event event = {.user = {.type = shared.task_event, .data2 = context}};
    memcpy((void *)&event.user.data1, (void *)&task, sizeof task);
    while (!push(&event)) {
        sdl.SDL_Delay(1); // Its queue is full, and the thread is emptying it.
    }
}

typedef struct awaited_task {
    window_task *task;
    void *context;
    sem_t done;
} awaited_task;

static void run_awaited(void *context) {
    awaited_task *awaited = context;
    awaited->task(awaited->context);
    sem_post(&awaited->done);
}

void window_thread_run(window_task *task, void *context) {
    awaited_task awaited = {task, context};
    sem_init(&awaited.done, 0, 0);
    window_thread_post(run_awaited, &awaited);
    while (sem_wait(&awaited.done) != 0) { // A signal came.
    }
    sem_destroy(&awaited.done);
}

typedef struct borrower {
    int (*program)(void *user);
    void *user;
    int status;
} borrower;

static void set_lent(bool is_lent) {
    pthread_mutex_lock(&shared.lock);
    shared.is_lent = is_lent;
    pthread_cond_broadcast(&shared.changed);
    pthread_mutex_unlock(&shared.lock);
}

static void *run_borrower(void *argument) {
    borrower *guest = argument;
    guest->status = guest->program(guest->user);
    set_lent(false);
    return NULL;
}

// False once the program has ended.
static bool wait_for_a_window(void) {
    pthread_mutex_lock(&shared.lock);
    while (shared.is_lent && shared.phase != PHASE_STARTING) {
        pthread_cond_wait(&shared.changed, &shared.lock);
    }
    bool wanted = shared.is_lent;
    pthread_mutex_unlock(&shared.lock);
    return wanted;
}

int dio_lend_main_thread(int (*program)(void *user), void *user) {
    borrower guest = {program, user};
    pthread_t id;
    pthread_mutex_lock(&shared.turn);
    bool is_free = shared.members == 0 && !shared.is_lent;
    if (is_free) {
        set_lent(true);
    }
    pthread_mutex_unlock(&shared.turn);
    if (!is_free) {
        return program(user);
    }
    if (pthread_create(&id, NULL, run_borrower, &guest) != 0) {
        set_lent(false);
        return program(user);
    }
    while (wait_for_a_window()) {
        serve();
    }
    pthread_join(id, NULL);
    return guest.status;
}
