// The converter's answers. It is a process of its own with one job, so a failure simply ends it,
// and it frees only what is large.
#pragma once

#include "base/error.h"
#include "import/assimp/protocol.h"

// Keeps standard output for replies, and sends what libraries print to standard error.
void replies_begin(void);

void reply_begin(reply_kind kind, dio_code code, size_t size);
void reply_write(const void *bytes, size_t size);

PRINTF_LIKE(1) void reply_warning(const char *format, ...);
PRINTF_LIKE(2) _Noreturn void reply_failure(dio_code code, const char *format, ...);
_Noreturn void reply_out_of_memory(void);

// Zeroed memory, or the end of the process.
void *must_allocate(size_t count, size_t size);
#define MUST_NEW(type, count) ((type *)must_allocate(count, sizeof(type)))
