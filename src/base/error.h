// Reporting errors and warnings. Control characters in a message, which may come from a file's
// names, are replaced.
#pragma once

#include "diorama/error.h"

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

PRINTF_LIKE(3) void error_set(dio_error *error, dio_code code, const char *format, ...);

// Puts a place before the message: "robot.glb" gives "robot.glb: MESSAGE".
PRINTF_LIKE(2) void error_prefix(dio_error *error, const char *format, ...);

// These are false, so that a failing function can end with `return FAIL(...)`.
#define FAIL(error, code, ...) (error_set(error, code, __VA_ARGS__), false)
#define FAIL_AT(error, ...) (error_prefix(error, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, DIO_OUT_OF_MEMORY, "out of memory")

PRINTF_LIKE(2) void log_warning(const dio_log *log, const char *format, ...);
