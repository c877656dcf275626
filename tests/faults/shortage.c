#include "faults/shortage.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>

static atomic_long left = -1;

void shortage_after(long allocations) {
    left = allocations;
}

bool shortage_end(void) {
    return atomic_exchange(&left, -1) < 0;
}

bool shortage_strikes(void) {
    if (left-- != 0) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

#define WRAP(type, name, failure, parameters, ...)                                                 \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return shortage_strikes() ? (failure) : __real_##name(__VA_ARGS__);                        \
    }

// clang-format off
WRAP(void *, malloc, NULL, (size_t size), size)
WRAP(void *, calloc, NULL, (size_t count, size_t size), count, size)
WRAP(void *, realloc, NULL, (void *old, size_t size), old, size)
WRAP(void *, aligned_alloc, NULL, (size_t alignment, size_t size), alignment, size)
WRAP(char *, strdup, NULL, (const char *text), text)
WRAP(void *, mmap, MAP_FAILED, (void *at, size_t size, int access, int flags, int file, off_t from),
     at, size, access, flags, file, from)
WRAP(int, pthread_create, EAGAIN,
     (pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *), void *argument),
     id, attributes, run, argument)
