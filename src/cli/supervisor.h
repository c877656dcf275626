// Runs jobs in a worker process, so that one that crashes or runs away can be stopped and the rest
// go on. The worker stays warm from job to job, and is replaced only after such a failure.
#pragma once

#include "diorama/error.h"

typedef struct job_list {
    size_t count;
    const char *const *names;
    double time_limit;   // In seconds for each job.
    double memory_limit; // In bytes that the worker holds.

    // These run in the worker. If `open` fails, no job is run; `close` follows it either way.
    void *context;
    bool (*open)(void *context, dio_log log, dio_error *error);
    bool (*run)(void *context, size_t index, dio_error *error);
    void (*close)(void *context);
} job_list;

// Reports each failure as it happens, and is false if there was any. It forks, so the process must
// not have started a thread.
bool supervise(const job_list *jobs, dio_error *error);
