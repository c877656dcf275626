// What the bridge needs of a language's runtime. Each binding defines these functions.
#pragma once

#include "diorama/image.h"

#define UNUSED __attribute__((unused))

typedef struct runtime runtime;

// A value of the language.
typedef uintptr_t term;

typedef struct byte_span {
    const void *at;
    size_t size;
} byte_span;

// Between these two the bridge touches no term, and other threads of the language may run.
void runtime_leave(runtime *language);
void runtime_enter(runtime *language);

// Each is false if the term is something else. What it gives lasts until the bridge returns.
bool term_is_nothing(runtime *language, term value);
bool term_to_bool(runtime *language, term value, bool *result);
bool term_to_unsigned(runtime *language, term value, uint64_t *result);
bool term_to_double(runtime *language, term value, double *result);
bool term_to_bytes(runtime *language, term value, byte_span *result);
bool term_to_text(runtime *language, term value, byte_span *result);
bool term_to_tuple(runtime *language, term value, size_t *count);
term term_element(runtime *language, term tuple, size_t index);

// A container takes over its elements. A runtime notes for itself when memory runs out.
term term_of_nothing(runtime *language);
term term_of_no_memory(runtime *language);
term term_of_bool(runtime *language, bool value);
term term_of_unsigned(runtime *language, uint64_t value);
term term_of_signed(runtime *language, int64_t value);
term term_of_double(runtime *language, double value);
term term_of_bytes(runtime *language, byte_span bytes);
term term_of_text(runtime *language, const char *text);
term term_of_word(runtime *language, const char *word); // One of a fixed set of names.
term term_of_tuple(runtime *language, const term *elements, size_t count);
term term_of_list(runtime *language, const term *elements, size_t count);
term term_of_map(runtime *language, const term *keys, const term *values, size_t count);

// The image's `size` bytes. If it takes them over in place of a copy, it zeroes the image.
term term_of_pixels(runtime *language, dio_image *image, size_t size);
