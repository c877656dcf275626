// The terminal as a display. The render thread encodes frames; a thread of its own does all the
// reading and writing, so that a slow terminal holds up nobody.
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/thread.h"
#include "present/display.h"
#include "present/terminal/screen.h"
#include "present/terminal/signals.h"

typedef struct terminal {
    display_listener listener;
    int signals;
    pthread_t thread;

    pthread_mutex_t encoding; // Held while names are made or removed. It comes before `lock`.
    bool ended;               // The process is ending, so no more may be made.

    pthread_mutex_t lock;
    screen shown;
    bool closing;
    bool refused; // `ready` has said no, so the listener waits to be woken.

    // The thread's own.
    ARRAY(dio_event) events; // Gathered under the lock, and posted after it.
    uint32_t told_size[2];
    bool told_of_hang_up;
} terminal;

// With kitty's keyboard protocol, the kernel does not see the keys that stand for signals.
static int signal_of_key(const dio_event *event) {
    if (event->kind != DIO_EVENT_KEY || event->modifiers != DIO_MODIFIER_CONTROL) {
        return 0;
    }
    switch (event->key) {
    case 'c':
        return SIGINT;
    case 'z':
        return SIGTSTP;
    case '\\':
        return SIGQUIT;
    default:
        return 0;
    }
}

// An event that finds no memory is lost, as one is that finds the queue full.
static void gather_event(void *user, const dio_event *event) {
    terminal *state = user;
    int number = signal_of_key(event);
    if (number == 0) {
        (void)ARRAY_PUSH(state->events, *event);
    } else if (event->down) {
        kill(0, number);
    }
}

static void gather_news(terminal *state) {
    const uint32_t *size = state->shown.place.size;
    if (size[0] != state->told_size[0] || size[1] != state->told_size[1]) {
        gather_event(
            state, &(dio_event){DIO_EVENT_RESIZE, .width = size[0], .height = size[1], .value = 1});
        memcpy(state->told_size, size, sizeof state->told_size);
    }
    if (state->shown.line.hung_up && !state->told_of_hang_up) {
        gather_event(state, &(dio_event){DIO_EVENT_CLOSE});
        state->told_of_hang_up = true;
    }
}

// False if the process is ending.
static bool obey_signal(terminal *state, uint8_t number) {
    if (number == SIGNAL_WAKE) {
        return true;
    }
    pthread_mutex_lock(&state->lock);
    if (number == SIGWINCH) {
        screen_follow_resize(&state->shown);
    } else {
        screen_give_back(&state->shown, false);
    }
    if (number == SIGTSTP) {
        signals_proceed(number);
        screen_take(&state->shown, true);
    }
    pthread_mutex_unlock(&state->lock);
    if (number == SIGWINCH || number == SIGTSTP) {
        return true;
    }
    pthread_mutex_lock(&state->encoding);
    state->ended = true;
    kitty_remove_names(&state->shown.images);
    pthread_mutex_unlock(&state->encoding);
    signals_proceed(number);
    return false;
}

// Serves the screen once, and waits for a reason to do so again. False when the display closes.
static bool serve_once(terminal *state) {
    screen *shown = &state->shown;
    pthread_mutex_lock(&state->lock);
    screen_serve(shown);
    gather_news(state);
    bool redraws = shown->picture_is_lost;
    bool wakes = redraws || (state->refused && screen_is_ready(shown));
    shown->picture_is_lost = false;
    state->refused = state->refused && !wakes;
    bool closing = state->closing;
    tty line = shown->line;
    double deadline = screen_deadline(shown);
    pthread_mutex_unlock(&state->lock);

    for (size_t i = 0; i < state->events.count; i++) {
        state->listener.post(state->listener.user, &state->events.at[i]);
    }
    state->events.count = 0;
    if (wakes) {
        state->listener.wake(state->listener.user, redraws);
    }
    if (!closing) {
        tty_wait(line, state->signals, deadline);
    }
    return !closing;
}

static void *serve(void *user) {
    terminal *state = user;
    while (serve_once(state)) {
        for (uint8_t number; read(state->signals, &number, 1) == 1;) {
            if (!obey_signal(state, number)) {
                return NULL;
            }
        }
    }
    return NULL;
}

static void release(terminal *state) {
    if (!state->ended) {
        screen_give_back(&state->shown, true);
    }
    screen_close(&state->shown);
    signals_stop_watching();
    pthread_mutex_destroy(&state->lock);
    pthread_mutex_destroy(&state->encoding);
    ARRAY_FREE(state->events);
    free(state);
}

static bool start(terminal *state, const dio_options *options, dio_error *error) {
    screen *shown = &state->shown;
    pthread_mutex_init(&state->lock, NULL);
    pthread_mutex_init(&state->encoding, NULL);
    shown->input.post = gather_event;
    shown->input.user = state;
    screen_set_status(shown, options->title);
    screen_take(shown, true);
    memcpy(state->told_size, shown->place.size, sizeof state->told_size);
    shown->picture_is_lost = false;
    // A terminal that has yet to answer may turn out not to need chafa.
    bool undecided = shown->wanted == DIO_TERMINAL_AUTO && shown->identities_due > 0;
    return (undecided || picture_check(&shown->place, error)) &&
           (thread_start(&state->thread, "diorama tty", serve, state) || FAIL_MEMORY(error));
}

static void *open_terminal(const dio_options *options, const display_listener *listener,
                           dio_error *error) {
    terminal *state = calloc(1, sizeof *state);
    if (!state) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    state->listener = *listener;
    if (!screen_open(&state->shown, options->terminal_protocol, error)) {
        free(state);
        return NULL;
    }
    state->signals = signals_watch(error);
    if (state->signals < 0) {
        screen_close(&state->shown);
        free(state);
        return NULL;
    }
    if (!start(state, options, error)) {
        release(state);
        return NULL;
    }
    return state;
}

static void close_terminal(void *user) {
    terminal *state = user;
    pthread_mutex_lock(&state->lock);
    state->closing = true;
    pthread_mutex_unlock(&state->lock);
    signals_send(SIGNAL_WAKE);
    pthread_join(state->thread, NULL);
    release(state);
}

static void describe(void *user, display_traits *traits) {
    static const char *const NAMES[] = {
        [DIO_TERMINAL_KITTY] = "kitty",
        [DIO_TERMINAL_SIXEL] = "sixel",
        [DIO_TERMINAL_ITERM] = "iterm",
        [DIO_TERMINAL_BLOCKS] = "blocks",
    };
    terminal *state = user;
    pthread_mutex_lock(&state->lock);
    const layout *place = &state->shown.place;
    *traits = (display_traits){.width = place->size[0],
                               .height = place->size[1],
                               .key_releases = state->shown.known.key_releases};
    snprintf(traits->name, sizeof traits->name, "%s", NAMES[place->protocol]);
    pthread_mutex_unlock(&state->lock);
}

static bool change(void *user, const display_change *wanted, dio_error *error) {
    terminal *state = user;
    if (wanted->setting != DISPLAY_TITLE) {
        return FAIL(error, DIO_UNSUPPORTED, "a terminal's size and pointer are its user's to set");
    }
    pthread_mutex_lock(&state->lock);
    screen_set_status(&state->shown, wanted->title);
    pthread_mutex_unlock(&state->lock);
    signals_send(SIGNAL_WAKE);
    return true;
}

static bool ready(void *user) {
    terminal *state = user;
    pthread_mutex_lock(&state->lock);
    bool is_ready = screen_is_ready(&state->shown);
    state->refused = !is_ready;
    pthread_mutex_unlock(&state->lock);
    return is_ready;
}

static bool encode(terminal *state, const layout *place, const dio_image *frame, FILE *output,
                   dio_error *error) {
    fputs(BEGIN_FRAME, output);
    pthread_mutex_lock(&state->encoding);
    bool encoded = state->ended || picture_show(&state->shown.images, place, frame, output, error);
    pthread_mutex_unlock(&state->encoding);
    fputs(END_FRAME, output);
    return encoded;
}

static bool present(void *user, const dio_image *frame, dio_error *error) {
    terminal *state = user;
    pthread_mutex_lock(&state->lock);
    layout place = state->shown.place;
    pthread_mutex_unlock(&state->lock);
    message picture;
    if (!message_open(&picture, error) || !encode(state, &place, frame, picture.file, error)) {
        message_drop(&picture);
        return false;
    }
    pthread_mutex_lock(&state->lock);
    bool sent = screen_send_frame(&state->shown, &place, &picture, error);
    pthread_mutex_unlock(&state->lock);
    signals_send(SIGNAL_WAKE);
    return sent;
}

const display_kind terminal_display = {
    .open = open_terminal,
    .close = close_terminal,
    .describe = describe,
    .change = change,
    .ready = ready,
    .present = present,
};
