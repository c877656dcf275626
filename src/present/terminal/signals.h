// Lets the thread that serves the terminal put it back before a signal, a crash or `exit` ends the
// process. Signals belong to the process, as its terminal does, so there is one watcher at a time.
// A signal that the program handles or ignores is left to the program.
#pragma once

#include "diorama/error.h"

// Each signal arrives as a byte, its number. These are the other bytes.
enum {
    SIGNAL_WAKE = 0,
    SIGNAL_EXIT = 255, // The process is calling `exit`.
};

// Gives a descriptor to read the bytes from, which never blocks, or -1 if the terminal is taken.
int signals_watch(dio_error *error);
void signals_stop_watching(void);

// Any thread may send a byte.
void signals_send(uint8_t byte);

// Call it when the terminal is restored: the signal takes its usual course. It returns after a
// stop, and after a crash or an exit, which another thread then carries on with.
void signals_proceed(uint8_t byte);
