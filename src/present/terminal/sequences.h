// Cuts what a terminal sends into characters and control sequences, as ECMA-48 lays them out. The
// bytes may be anything, and may come in any pieces.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SEQUENCE_BYTES = 1024, // A longer one is skipped.
    SEQUENCE_NUMBERS = 32,
    SEQUENCE_PARTS = 3,
    ESCAPE = 0x1B,
};

typedef enum sequence_kind {
    SEQUENCE_CHARACTER,
    SEQUENCE_CONTROL, // ESC [
    SEQUENCE_SHIFTED, // ESC O
    SEQUENCE_STRING,  // ESC P, ESC _ or ESC ], up to its terminator.
} sequence_kind;

typedef struct sequence {
    sequence_kind kind;
    uint32_t character;
    bool alt;    // The character came after an escape.
    char prefix; // A control sequence's < = > or ?, or what follows the escape of a string.
    char final;
    uint32_t count;
    // Semicolons part the numbers, and colons the parts of one. What is left out or negative is 0.
    uint32_t numbers[SEQUENCE_NUMBERS][SEQUENCE_PARTS];
    const char
        *text; // Of a string, or the numbers as they came. It lasts until the next byte is read.
} sequence;

// A zeroed one is ready.
typedef struct sequence_reader {
    char bytes[SEQUENCE_BYTES];
    size_t count;
    bool overflowed;
    bool after_escape; // Within a string.
} sequence_reader;

// True if the byte completes something.
bool sequence_read(sequence_reader *reader, uint8_t byte, sequence *whole);

// Whether what has been read is a whole key if nothing follows at once, as Escape is.
bool sequence_is_ambiguous(const sequence_reader *reader);

// Takes it as that key.
sequence sequence_settle(sequence_reader *reader);
