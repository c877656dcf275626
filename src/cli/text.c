#include "text.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

enum {
    REPLACEMENT = 0xFFFD,
    LONGEST_NAME = 32
};

void describe_failure(dio_error *error, const char *format, ...) {
    dio_error made = {DIO_BAD_ARGUMENT}; // Apart from `error`, whose message may be an argument.
    va_list values;
    va_start(values, format);
    vsnprintf(made.message, sizeof made.message, format, values);
    va_end(values);
    *error = made;
}

void report(const char *message) {
    flockfile(stderr);
    fputs("diorama: ", stderr);
    print_text(stderr, message);
    fputc('\n', stderr);
    funlockfile(stderr);
}

// Steps over one character. A byte that starts no valid UTF-8 gives REPLACEMENT.
static uint32_t next_character(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) {
        return REPLACEMENT;
    }
    int more = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x3FU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return REPLACEMENT;
        }
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = character >= 0xD800 && character < 0xE000;
    if (character < smallest[more] || character > 0x10FFFF || surrogate) {
        return REPLACEMENT;
    }
    *text += more;
    return character;
}

static bool is_unprintable(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == REPLACEMENT;
}

void print_text(FILE *stream, const char *text) {
    while (*text) {
        const char *start = text;
        if (is_unprintable(next_character(&text))) {
            fputc('?', stream);
        } else {
            fwrite(start, 1, (size_t)(text - start), stream);
        }
    }
}

void make_printable(char *text) {
    for (const char *next = text; *next; text += next - text) {
        if (is_unprintable(next_character(&next))) {
            memset(text, '?', (size_t)(next - text));
        }
    }
}

void print_json_string(const char *text) {
    putchar('"');
    while (*text) {
        const char *start = text;
        uint32_t character = next_character(&text);
        if (is_unprintable(character)) {
            printf("\\u%04x", character);
        } else {
            printf("%s%.*s", character == '"' || character == '\\' ? "\\" : "", (int)(text - start),
                   start);
        }
    }
    putchar('"');
}

span span_of(const char *text) {
    return span_until(text, "");
}

span span_until(const char *text, const char *stops) {
    return (span){text, (int)strcspn(text, stops)};
}

bool span_is(span word, const char *text) {
    return strncmp(word.text, text, (size_t)word.length) == 0 && !text[word.length];
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// The fewest insertions, deletions, replacements and swaps of neighbours that turn one into the
// other, in any letter case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t fewest = i + j;
            if (i > 0 && j > 0) {
                fewest = smaller(smaller(edits[i - 1][j], edits[i][j - 1]) + 1,
                                 edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                fewest = smaller(fewest, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = fewest;
        }
    }
    return edits[a_length][b_length];
}

suggestion suggestion_for(span word) {
    return (suggestion){word, .distance = 2 + (size_t)word.length / 4};
}

void suggestion_offer(suggestion *best, span name) {
    const char *word = best->word.text;
    size_t typed = (size_t)best->word.length;
    size_t length = (size_t)name.length;
    if (typed > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }
    bool abbreviates = typed >= 3 && typed < length && strncasecmp(word, name.text, typed) == 0;
    size_t distance = abbreviates ? 1 : edit_distance(word, typed, name.text, length);
    if (distance < best->distance) {
        best->distance = distance;
        suggestion_settle(best, name);
    }
}

void suggestion_settle(suggestion *best, span name) {
    snprintf(best->hint, sizeof best->hint, "; did you mean %.*s?", name.length, name.text);
}
