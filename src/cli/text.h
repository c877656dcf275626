// Messages, and text from users and files on its way to a terminal or into JSON.
#pragma once

#include <stdio.h>

#include "diorama/error.h"

#define COUNT_OF(fixed) (sizeof(fixed) / sizeof((fixed)[0]))

__attribute__((format(printf, 2, 3))) void describe_failure(dio_error *error, const char *format,
                                                            ...);

// False, so that a failing function can end with `return FAIL(...)`.
#define FAIL(error, ...) (describe_failure(error, __VA_ARGS__), false)

// Writes a line to standard error, after the program's name.
void report(const char *message);

// Control characters, and bytes that are not UTF-8, are replaced.
void print_text(FILE *stream, const char *text);

// The same in place.
void make_printable(char *text);

// To standard output, in quotes.
void print_json_string(const char *text);

// Finds what a mistyped word was meant to be. Offer it each name, and read `hint`.
typedef struct suggestion {
    const char *word;
    size_t length;
    size_t distance; // Of the best name so far.
    char hint[64];   // "; did you mean NAME?", or empty.
} suggestion;

suggestion suggestion_for(const char *word, size_t length);
void suggestion_offer(suggestion *best, const char *name, size_t length);
