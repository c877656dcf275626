#include "present/terminal/screen.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/os/clock.h"
#include "base/text.h"

// The alternate screen with no cursor and no wrapping; mouse, focus and paste reports; and every
// key with its place, releases and text, where the terminal has kitty's keyboard protocol.
#define TAKE "\033[?1049h\033[?25l\033[?7l\033[?1003h\033[?1006h\033[?1004h\033[?2004h\033[>31u"
#define GIVE_BACK                                                                                  \
    "\033[<u\033[?2004l\033[?1004l\033[?1016l\033[?1006l\033[?1003l\033[m\033[?7h"                 \
    "\033[?25h\033[?1049l"
#define CLEAR "\033[m\033[2J"

// In seconds.
static const double FIRST_ANSWER_WAIT = 0.4;
static const double LAST_ANSWER_WAIT = 1.5;
static const double SILENT_TERMINAL_WAIT = 0.2;
static const double LOST_ANSWER_WAIT = 10;
static const double SLOW_ROUND_TRIP = 0.1;

bool screen_open(screen *state, dio_terminal_protocol wanted, dio_error *error) {
    if ((unsigned)wanted > DIO_TERMINAL_BLOCKS) {
        return FAIL(error, DIO_BAD_ARGUMENT, "%d is not a dio_terminal_protocol", (int)wanted);
    }
    *state = (screen){.wanted = wanted, .known = abilities_assumed()};
    kitty_init(&state->images);
    return tty_open(&state->line, error);
}

void screen_close(screen *state) {
    kitty_remove_names(&state->images);
    tty_close(&state->line);
}

static bool same_place(const layout *a, const layout *b) {
    return a->protocol == b->protocol && a->columns == b->columns && a->rows == b->rows &&
           a->size[0] == b->size[0] && a->size[1] == b->size[1] && a->true_color == b->true_color;
}

static void start_afresh(screen *state) {
    if (state->taken) {
        tty_send_text(&state->line, CLEAR);
    }
    state->picture_is_lost = state->status_is_stale = true;
}

static void lay_out(screen *state) {
    struct winsize size = tty_size(&state->line);
    layout place = layout_for(&state->known, state->wanted, &size);
    if (!same_place(&place, &state->place)) {
        start_afresh(state);
    }
    state->place = place;
    if (state->taken && !state->mouse_in_pixels && state->known.pixel_mouse &&
        place.cell_is_known) {
        state->mouse_in_pixels = tty_send_text(&state->line, "\033[?1016h");
    }
    state->input.key_releases = state->known.key_releases;
    for (int axis = 0; axis < 2; axis++) {
        float unit = state->mouse_in_pixels ? 1 : (float)place.cell[axis];
        state->input.mouse_scale[axis] =
            unit * (float)place.size[axis] / fmaxf((float)place.shown[axis], 1);
    }
}

static void note_acknowledgement(screen *state) {
    if (state->frames_due > 0) {
        state->round_trip = clock_seconds() - state->sent_at[0];
        state->sent_at[0] = state->sent_at[1];
        state->frames_due--;
    }
}

static void take_sequence(void *user, const sequence *read) {
    screen *state = user;
    answer kind = abilities_learn(&state->known, read);
    state->has_answered = state->has_answered || kind != ANSWER_NONE;
    if (kind == ANSWER_DONE) {
        note_acknowledgement(state);
    } else if (kind != ANSWER_NONE) {
        if (kind == ANSWER_IDENTITY && state->identities_due > 0) {
            state->identities_due--;
            kitty_withdraw_questions(&state->images);
        }
        lay_out(state);
    } else if (state->taken) {
        input_take(&state->input, read);
    }
}

// The time runs from the last progress in writing.
static void wait_for_answers(screen *state, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (state->identities_due > 0 && !state->line.hung_up && clock_seconds() < deadline) {
        tty_wait(state->line, -1, deadline);
        tty_exchange(&state->line, take_sequence, state);
        deadline = fmax(deadline, state->line.last_written + seconds);
    }
}

void screen_take(screen *state, bool whole) {
    tty_set_raw(&state->line, true);
    state->taken = whole && tty_send_text(&state->line, TAKE);
    state->mouse_in_pixels = false;
    state->frames_due = 0;
    message questions;
    if (message_open(&questions, NULL)) {
        picture_ask(&state->images, &state->known, state->wanted, questions.file);
        // A terminal that does not know a question may print it.
        fputs("\r\033[K", questions.file);
        state->identities_due += tty_send(&state->line, &questions, NULL);
    }
    wait_for_answers(state, whole ? FIRST_ANSWER_WAIT : LAST_ANSWER_WAIT);
    lay_out(state);
    start_afresh(state);
}

void screen_give_back(screen *state, bool patient) {
    if (!patient && tty_has_unsent(&state->line)) {
        tty_abandon_unsent(&state->line);
        tty_send_text(&state->line, END_FRAME);
    }
    message farewell;
    if (state->used_kitty && message_open(&farewell, NULL)) {
        kitty_delete_images(&state->images, state->known.in_tmux, farewell.file);
        tty_send(&state->line, &farewell, NULL);
    }
    const char *undoing = state->taken ? GIVE_BACK : "";
    tty_send_text(&state->line, undoing);
    state->taken = false;
    state->identities_due += tty_send_text(&state->line, ASK_IDENTITY);
    wait_for_answers(state, state->has_answered
                                ? LAST_ANSWER_WAIT + state->frames_due * state->round_trip
                                : SILENT_TERMINAL_WAIT);
    if (tty_has_unsent(&state->line)) { // It has stopped reading, but may start again.
        tcflush(state->line.file, TCOFLUSH);
        tty_abandon_unsent(&state->line);
        tty_send_text(&state->line, "\033\\" END_FRAME);
        tty_send_text(&state->line, undoing);
        tty_exchange(&state->line, take_sequence, state);
    }
    state->identities_due = 0;
    tty_set_raw(&state->line, false);
}

// Since nothing wraps, wide characters that do not fit only overwrite the last cell.
static void send_status(screen *state) {
    size_t length = 0;
    for (uint32_t column = 0; state->status[length] && column < state->place.columns; column++) {
        length += text_character_size(state->status + length, STATUS_BYTES - length);
    }
    char line[STATUS_BYTES + 48];
    snprintf(line, sizeof line, "\033[%u;1H\033[m\033[2K%.*s", state->place.rows + 1, (int)length,
             state->status);
    state->status_is_stale = !tty_send_text(&state->line, line);
}

double screen_deadline(const screen *state) {
    bool awaits = state->known.acknowledges && state->frames_due > 0;
    return awaits && !tty_has_unsent(&state->line) ? state->sent_at[0] + LOST_ANSWER_WAIT
                                                   : INFINITY;
}

void screen_serve(screen *state) {
    tty_exchange(&state->line, take_sequence, state);
    if (clock_seconds() > screen_deadline(state)) {
        state->frames_due--;
        state->sent_at[0] = clock_seconds();
    }
    if (state->taken && state->status_is_stale && !tty_has_unsent(&state->line)) {
        send_status(state);
    }
}

void screen_follow_resize(screen *state) {
    if (tty_size(&state->line).ws_xpixel == 0) { // The font may have changed.
        tty_send_text(&state->line, ASK_SIZES);
    }
    lay_out(state);
    state->picture_is_lost = state->status_is_stale = true;
}

void screen_set_status(screen *state, const char *text) {
    snprintf(state->status, sizeof state->status, "%s", text);
    text_make_printable(state->status);
    state->status_is_stale = true;
}

// The kernel's buffer is small, but SSH's holds many frames, so only an answer shows that a frame
// has arrived. A second frame in flight hides a short round trip; after a long one it would be lag.
bool screen_is_ready(const screen *state) {
    uint32_t allowed = state->round_trip < SLOW_ROUND_TRIP ? FRAMES_IN_FLIGHT : 1;
    return state->taken && !state->line.hung_up && !tty_has_unsent(&state->line) &&
           state->frames_due < allowed;
}

bool screen_send_frame(screen *state, const layout *place, message *picture, dio_error *error) {
    if (!state->taken || !same_place(place, &state->place)) {
        message_drop(picture);
        return true;
    }
    bool asks = state->known.acknowledges && state->frames_due < FRAMES_IN_FLIGHT;
    fputs(asks ? ASK_IF_DONE : "", picture->file);
    if (!tty_send(&state->line, picture, error)) {
        return false;
    }
    if (asks) {
        state->sent_at[state->frames_due++] = clock_seconds();
    }
    state->used_kitty = state->used_kitty || place->protocol == DIO_TERMINAL_KITTY;
    return true;
}
