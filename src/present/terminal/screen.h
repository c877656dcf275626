// The terminal as a screen for pictures: taking it over, what is known of it, its status line, how
// far behind it is, and giving it back. One thread at a time uses it.
#pragma once

#include "present/terminal/input.h"
#include "present/terminal/picture.h"
#include "present/terminal/tty.h"

enum {
    STATUS_BYTES = 1024,
    FRAMES_IN_FLIGHT = 2,
};

// The terminal shows all that lies between these at once.
#define BEGIN_FRAME "\033[?2026h\033[H"
#define END_FRAME "\033[?2026l"

typedef struct screen {
    tty line;
    dio_terminal_protocol wanted;
    abilities known;
    layout place;
    kitty images;
    terminal_input input; // Its `post` is the owner's to set.
    char status[STATUS_BYTES];

    bool taken;
    bool status_is_stale;
    bool picture_is_lost; // The owner clears this when it has asked for a frame.
    bool used_kitty;
    bool mouse_in_pixels;
    uint32_t identities_due;
    bool has_answered;
    uint32_t frames_due; // Sent, and not yet acknowledged.
    double sent_at[FRAMES_IN_FLIGHT];
    double round_trip;
} screen;

// Opens the terminal and changes nothing. Close it only if this succeeds.
bool screen_open(screen *state, dio_terminal_protocol wanted, dio_error *error);
void screen_close(screen *state);

// Goes to raw mode and asks what the terminal can do. It waits a moment for the answers, and takes
// later ones as they come. With `whole`, it also takes the alternate screen, keys and mouse.
void screen_take(screen *state, bool whole);

// Undoes that, and keeps answers that are on their way from reaching the shell. Without `patient`,
// what is not yet sent is dropped.
void screen_give_back(screen *state, bool patient);

// Reads, writes, and follows what the terminal says.
void screen_serve(screen *state);
void screen_follow_resize(screen *state);

// When to serve it again if nothing happens.
double screen_deadline(const screen *state);

// The text may be any bytes.
void screen_set_status(screen *state, const char *text);

// Whether a frame would go out without joining a queue.
bool screen_is_ready(const screen *state);

// Sends a picture that was made for `place`, and drops the message.
bool screen_send_frame(screen *state, const layout *place, message *picture, dio_error *error);
