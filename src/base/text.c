#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

size_t text_character_size(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (size == 0 || bytes[0] < 0x80) {
        return size > 0;
    }
    size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > size) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3F);
    }
    static const uint32_t lowest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    return code >= lowest[length] && code <= 0x10FFFF && (code & ~0x7FFU) != 0xD800 ? length : 0;
}

void text_repair(char *text, size_t size) {
    for (size_t i = 0; i < size;) {
        size_t length = text_character_size(text + i, size - i);
        if (length == 0) {
            text[i++] = '?';
        }
        i += length;
    }
}

void text_make_printable(char *text) {
    text_repair(text, strlen(text));
    for (unsigned char *next = (unsigned char *)text; *next; next++) {
        if (*next < 0x20 || *next == 0x7F) {
            *next = '?';
        } else if (next[0] == 0xC2 && next[1] < 0xA0) {
            next[0] = next[1] = '?'; // U+0080 to U+009F.
        }
    }
}

count_text text_of_count(uint64_t count) {
    char digits[21];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    count_text result = {0};
    char *next = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = digits[i];
    }
    return result;
}
