// Errors and warnings.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIO_API extern "C" __attribute__((visibility("default")))
#else
#define DIO_API __attribute__((visibility("default")))
#endif

// Every error code: its name, its number, which never changes, and when it is given.
#define DIO_CODES(X)                                                                               \
    X(OK, 0, "no error")                                                                           \
    X(BAD_ARGUMENT, 1, "a call was given something that it cannot take")                           \
    X(BAD_KEY, 2, "a key or handle is zero, unknown, or names the wrong kind of thing")            \
    X(BAD_INDEX, 3, "an index points outside what it indexes")                                     \
    X(NOT_FINITE, 4, "a number is NaN or infinite")                                                \
    X(BAD_VALUE, 5, "a field is outside its range, or contradicts another")                        \
    X(CYCLE, 6, "something would contain itself")                                                  \
    X(PAST_LIMIT, 7, "a size or count is past a stated limit")                                     \
    X(BAD_STREAM, 8, "encoded batches are damaged or of an unknown version")                       \
    X(BAD_FILE, 9, "a file's contents are damaged or not what its format allows")                  \
    X(UNSUPPORTED, 10, "a format, extension or optional library is not available")                 \
    X(IO, 11, "reading, writing or starting something failed")                                     \
    X(OUT_OF_MEMORY, 12, "host or device memory ran out")                                          \
    X(NO_DEVICE, 13, "no Vulkan device that can draw was found")                                   \
    X(DEVICE_LOST, 14, "the device or its driver failed")                                          \
    X(HOST_EXITED, 15, "the host process has exited, and dio_restart starts another")

#define DIO_CODE_ENUMERATOR(name, number, meaning) DIO_##name = (number),
typedef enum dio_code {
    DIO_CODES(DIO_CODE_ENUMERATOR)
} dio_code;
#undef DIO_CODE_ENUMERATOR

// Filled by a call that fails, and left alone by one that succeeds. Every call accepts NULL.
typedef struct dio_error {
    dio_code code;
    char message[508]; // One sentence in UTF-8, with no control characters.
} dio_error;

// Where warnings go. With no `write` they go to standard error. `write` is called from any thread,
// and must not call diorama.
typedef struct dio_log {
    void (*write)(void *user, const char *message);
    void *user;
} dio_log;

// The code's name without its prefix, such as "BAD_KEY".
DIO_API const char *dio_code_name(dio_code code);
