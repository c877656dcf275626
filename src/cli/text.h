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

// A part of a string, as "%.*s" takes it.
typedef struct span {
    const char *text;
    int length;
} span;

span span_of(const char *text);

// Up to the first of those characters, or else to the end.
span span_until(const char *text, const char *stops);

bool span_is(span word, const char *text);

// Finds what a mistyped word was meant to be. Offer it each name, and read `hint`.
typedef struct suggestion {
    span word;
    size_t distance; // Of the best name so far.
    char hint[64];   // "; did you mean NAME?", or empty.
} suggestion;

suggestion suggestion_for(span word);
void suggestion_offer(suggestion *best, span name);

// Makes that name the hint, however unlike the word it is.
void suggestion_settle(suggestion *best, span name);
