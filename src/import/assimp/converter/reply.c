#include "reply.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    REPLY_DESCRIPTOR = STDERR_FILENO + 1
};

void replies_begin(void) {
    dup2(STDOUT_FILENO, REPLY_DESCRIPTOR);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void reply_write(const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(REPLY_DESCRIPTOR, (const char *)bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        done += count > 0 ? (size_t)count : 0;
    }
}

void reply_begin(reply_kind kind, dio_code code, size_t size) {
    reply_write(&(reply_header){kind, code, (uint32_t)size}, sizeof(reply_header));
}

__attribute__((format(printf, 3, 0))) static void reply_text(reply_kind kind, dio_code code,
                                                             const char *format, va_list values) {
    char text[1024];
    vsnprintf(text, sizeof text, format, values);
    reply_begin(kind, code, strlen(text));
    reply_write(text, strlen(text));
}

void reply_warning(const char *format, ...) {
    va_list values;
    va_start(values, format);
    reply_text(REPLY_WARNING, DIO_OK, format, values);
    va_end(values);
}

void reply_failure(dio_code code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    reply_text(REPLY_FAILURE, code, format, values);
    va_end(values);
    _exit(EXIT_FAILURE);
}

void reply_out_of_memory(void) {
    reply_failure(DIO_PAST_LIMIT, "reading it needs more memory than a file of its size may use; "
                                  "a count in it is probably false");
}

void *must_allocate(size_t count, size_t size) {
    void *bytes = calloc(count > 0 ? count : 1, size);
    if (!bytes) {
        reply_out_of_memory();
    }
    return bytes;
}
