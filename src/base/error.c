#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

// Drops the last character if cutting the text left only part of it, unless that is all there is.
static void drop_partial_character(unsigned char *text, size_t length) {
    size_t start = length;
    while (start > 0 && (text[start - 1] & 0xC0) == 0x80) {
        start--;
    }
    if (start > 1 && text[start - 1] >= 0xC0) {
        size_t needed = 2 + (text[start - 1] >= 0xE0) + (text[start - 1] >= 0xF0);
        if (length - start + 1 < needed) {
            text[start - 1] = 0;
        }
    }
}

__attribute__((format(printf, 3, 0))) static void format_line(char *line, size_t size,
                                                              const char *format, va_list values) {
    text_print(line, size, format, values);
    drop_partial_character((unsigned char *)line, strlen(line));
    text_make_printable(line);
}

void error_set(dio_error *error, dio_code code, const char *format, ...) {
    if (!error) {
        return;
    }
    dio_error made = {.code = code}; // Apart from `error`, whose message may be an argument.
    va_list values;
    va_start(values, format);
    format_line(made.message, sizeof made.message, format, values);
    va_end(values);
    *error = made;
}

void error_prefix(dio_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char place[sizeof error->message / 2]; // A long path leaves room for the cause.
    va_list values;
    va_start(values, format);
    format_line(place, sizeof place, format, values);
    va_end(values);
    error_set(error, error->code, "%s: %s", place, error->message);
}

void log_warning(const dio_log *log, const char *format, ...) {
    char line[1024];
    va_list values;
    va_start(values, format);
    format_line(line, sizeof line, format, values);
    va_end(values);
    if (!*line) {
        return;
    }
    if (log && log->write) {
        log->write(log->user, line);
    } else {
        fprintf(stderr, "diorama: %s\n", line);
    }
}

const char *dio_code_name(dio_code code) {
#define NAME_CASE(name, number, meaning)                                                           \
    case DIO_##name:                                                                               \
        return #name;
    switch (code) { DIO_CODES(NAME_CASE) }
#undef NAME_CASE
    return "UNKNOWN";
}
