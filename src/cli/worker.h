// A process that runs the jobs that it is given, one at a time, and tells how each went.
#pragma once

#include <sys/types.h>

#include "diorama/error.h"

// These run in the worker. If `open` fails, no job is run; `close` follows it either way.
typedef struct worker_calls {
    void *context;
    bool (*open)(void *context, uint32_t threads, dio_log log, dio_error *error);
    bool (*run)(void *context, size_t job, dio_error *error);
    void (*close)(void *context);
} worker_calls;

typedef enum note_kind {
    NOTE_WARNING,
    NOTE_READY,
    NOTE_CANNOT_OPEN,
    NOTE_DONE,
    NOTE_FAILED,
    NOTE_DIED,
} note_kind;

typedef struct note {
    note_kind kind;
    dio_error error;
} note;

typedef struct worker {
    pid_t process; // 0 if there is none.
    int socket;    // Readable when there is a note.
} worker;

// It forks, so this process must not have started a thread.
bool worker_start(worker *started, const worker_calls *calls, uint32_t threads, dio_error *error);

void worker_give(const worker *running, size_t job);

// Waits for the next note. After NOTE_DIED the worker is gone.
note worker_hear(worker *running);

double worker_resident_bytes(const worker *running);

// Lets an idle worker close. False if that went wrong.
bool worker_dismiss(worker *running);

// Does nothing if it is gone.
void worker_kill(worker *running);
