// The library's own threads.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

// Starts one that takes none of the signals sent to the process, since the program may be waiting
// for those. Its name, of up to 15 bytes, shows in debuggers.
bool thread_start(pthread_t *id, const char *name, void *(*run)(void *argument), void *argument);

// Runs a function on a stack of that size, whatever the caller's own, and waits for it. Only the
// pages that it touches take memory.
bool thread_run_on_stack(size_t bytes, void *(*run)(void *argument), void *argument);
