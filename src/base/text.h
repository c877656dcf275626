// Text that comes from files, and text for messages.
#pragma once

#include <stdarg.h>

#include "diorama/error.h"

// Whether a file's first word starts so, after any byte-order mark and white space.
bool text_begins_with(const void *bytes, size_t size, const char *start);

// Takes a file's bytes as UTF-8 text, by moving past that mark. UTF-16 is refused by name.
bool text_open(const char **text, size_t *size, dio_error *error);

// The length of the UTF-8 character that the `size` bytes start with, or 0 if they start with none.
size_t text_character_size(const char *text, size_t size);

// The code point of the valid character that the text starts with.
uint32_t text_code_point(const char *text);

// Writes a character as up to four bytes of UTF-8, and gives how many; 0 if there is no such one.
size_t text_write_character(uint32_t code, char *text);

// Replaces each byte that is not part of a UTF-8 character with a question mark.
void text_repair(char *text, size_t size);

// The same, and also for control characters, which a terminal would obey.
void text_make_printable(char *text);

// Reads all `size` bytes as one number, as C writes them, whatever the program's locale.
bool text_to_number(const char *text, size_t size, double *number);

// vsnprintf, with a decimal point whatever the program's locale.
__attribute__((format(printf, 3, 0))) void text_print(char *line, size_t size, const char *format,
                                                      va_list values);

// These know only ASCII's letters. C's own follow the locale, and in Turkish I is not i's capital.
char text_lower(char letter);
char text_upper(char letter);
bool text_starts_in_any_case(const char *text, const char *start);
bool text_same_in_any_case(const char *a, const char *b);

typedef struct count_text {
    char text[28];
} count_text;

// With commas, as in "81,920". Use `text_of_count(size).text` within one statement.
count_text text_of_count(uint64_t count);
