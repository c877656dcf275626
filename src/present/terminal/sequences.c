#include "present/terminal/sequences.h"

#include "base/text.h"

static bool starts_string(char letter) {
    return letter == 'P' || letter == '_' || letter == ']';
}

static void keep(sequence_reader *reader, uint8_t byte) {
    if (reader->count + 1 < SEQUENCE_BYTES) {
        reader->bytes[reader->count++] = (char)byte;
    } else {
        reader->overflowed = true;
    }
}

// Starts afresh, and says whether all the bytes were kept.
static bool finish(sequence_reader *reader) {
    bool whole = !reader->overflowed;
    reader->bytes[reader->count] = '\0';
    reader->count = 0;
    reader->overflowed = reader->after_escape = false;
    return whole;
}

static void read_numbers(const char *text, sequence *whole) {
    const uint32_t largest = 0x1FFFFF; // Above any character, and far from overflowing.
    uint32_t index = 0;
    uint32_t part = 0;
    for (; *text && index < SEQUENCE_NUMBERS; text++) {
        if (*text == ';') {
            index++;
            part = 0;
        } else if (*text == ':') {
            part++;
        } else if (*text == '-') { // The mouse, dragged past the window's left or top.
            part = SEQUENCE_PARTS;
        } else if (*text >= '0' && *text <= '9' && part < SEQUENCE_PARTS) {
            uint32_t number = 10 * whole->numbers[index][part] + (uint32_t)(*text - '0');
            whole->numbers[index][part] = number < largest ? number : largest;
            whole->count = index + 1;
        }
    }
}

static bool read_control(sequence_reader *reader, uint8_t byte, sequence *whole) {
    if (byte >= ' ' && byte < '@') {
        keep(reader, byte);
        return false;
    }
    if (!finish(reader) || byte < '@' || byte > '~') {
        return false;
    }
    const char *text = reader->bytes + 2;
    *whole = (sequence){
        .kind = reader->bytes[1] == '[' ? SEQUENCE_CONTROL : SEQUENCE_SHIFTED,
        .prefix = (char)(*text >= '<' ? *text : 0),
        .final = (char)byte,
        .text = text,
    };
    read_numbers(text, whole);
    return true;
}

static bool read_string(sequence_reader *reader, uint8_t byte, sequence *whole) {
    if (byte == ESCAPE) {
        reader->after_escape = true;
        return false;
    }
    bool ends = byte == '\a' || (reader->after_escape && byte == '\\');
    if (ends) {
        *whole = (sequence){SEQUENCE_STRING, .prefix = reader->bytes[1], .text = reader->bytes + 2};
        return finish(reader);
    }
    if (reader->after_escape) { // The string was cut off by another sequence.
        finish(reader);
        keep(reader, ESCAPE);
        return sequence_read(reader, byte, whole);
    }
    keep(reader, byte);
    return false;
}

static bool read_character(sequence_reader *reader, uint8_t byte, sequence *whole) {
    bool alt = reader->count > 0 && reader->bytes[0] == ESCAPE;
    if ((byte & 0xC0) != 0x80 || reader->count - alt == 4) {
        reader->count = alt; // What was there is not UTF-8.
    }
    keep(reader, byte);
    const char *text = reader->bytes + alt;
    if (text_character_size(text, reader->count - alt) == 0) {
        return false;
    }
    *whole = (sequence){SEQUENCE_CHARACTER, .character = text_code_point(text), .alt = alt};
    return finish(reader);
}

bool sequence_read(sequence_reader *reader, uint8_t byte, sequence *whole) {
    bool escaped = reader->count > 0 && reader->bytes[0] == ESCAPE;
    char letter = (char)(escaped && reader->count > 1 ? reader->bytes[1] : 0);
    if (starts_string(letter)) {
        return read_string(reader, byte, whole);
    }
    if (byte == ESCAPE) {
        bool was_key = sequence_is_ambiguous(reader);
        if (was_key) {
            *whole = sequence_settle(reader);
        }
        finish(reader);
        keep(reader, byte);
        return was_key;
    }
    if (letter == '[' || letter == 'O') {
        return read_control(reader, byte, whole);
    }
    if (escaped && !letter && (byte == '[' || byte == 'O' || starts_string((char)byte))) {
        keep(reader, byte);
        return false;
    }
    return read_character(reader, byte, whole);
}

bool sequence_is_ambiguous(const sequence_reader *reader) {
    return reader->bytes[0] == ESCAPE && !reader->after_escape &&
           (reader->count == 1 || (reader->count == 2 && (uint8_t)reader->bytes[1] < 0x80));
}

sequence sequence_settle(sequence_reader *reader) {
    sequence key = {SEQUENCE_CHARACTER, .character = (uint8_t)reader->bytes[reader->count - 1],
                    .alt = reader->count == 2};
    finish(reader);
    return key;
}
