#include "base/text.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

static bool starts_with(const void *text, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(text, start, strlen(start)) == 0;
}

static size_t mark_size(const void *text, size_t size) {
    return starts_with(text, size, "\xEF\xBB\xBF") ? 3 : 0;
}

bool text_begins_with(const void *bytes, size_t size, const char *start) {
    const char *text = bytes;
    size_t at = mark_size(text, size);
    while (at < size && text[at] && strchr(" \t\r\n", text[at])) {
        at++;
    }
    return starts_with(text + at, size - at, start);
}

bool text_open(const char **text, size_t *size, dio_error *error) {
    if (starts_with(*text, *size, "\xFF\xFE") || starts_with(*text, *size, "\xFE\xFF")) {
        return FAIL(error, DIO_BAD_FILE, "the text is UTF-16, and must be saved as UTF-8");
    }
    size_t mark = mark_size(*text, *size);
    if (mark > 0) {
        *text += mark;
        *size -= mark;
    }
    return true;
}

static size_t length_after_lead(unsigned char lead) {
    return 1U + (lead >= 0x80) + (lead >= 0xE0) + (lead >= 0xF0);
}

uint32_t text_code_point(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t length = length_after_lead(bytes[0]);
    uint32_t code = length == 1 ? bytes[0] : bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | (bytes[i] & 0x3F);
    }
    return code;
}

size_t text_write_character(uint32_t code, char *text) {
    size_t length = 1U + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    if (code > 0x10FFFF || (code & ~0x7FFU) == 0xD800) {
        return 0;
    }
    for (size_t i = length - 1; i > 0; i--, code >>= 6) {
        text[i] = (char)(0x80 | (code & 0x3F));
    }
    text[0] = (char)(length == 1 ? code : code | 0xFF00U >> length);
    return length;
}

size_t text_character_size(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (size == 0 || bytes[0] < 0x80) {
        return size > 0;
    }
    size_t length = length_after_lead(bytes[0]);
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > size) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
    }
    uint32_t code = text_code_point(text);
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

bool text_to_number(const char *text, size_t size, double *number) {
    char word[128];
    locale_t plain = size > 0 && size < sizeof word ? newlocale(LC_ALL_MASK, "C", NULL) : NULL;
    if (!plain) {
        return false;
    }
    memcpy(word, text, size);
    word[size] = 0;
    char *end = NULL;
    *number = strtod_l(word, &end, plain);
    freelocale(plain);
    return end == word + size;
}

void text_print(char *line, size_t size, const char *format, va_list values) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t before = uselocale(plain);
    vsnprintf(line, size, format, values);
    uselocale(before);
    if (plain) {
        freelocale(plain);
    }
}

char text_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

char text_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

bool text_starts_in_any_case(const char *text, const char *start) {
    while (*start && text_lower(*text) == text_lower(*start)) {
        text++;
        start++;
    }
    return *start == 0;
}

bool text_same_in_any_case(const char *a, const char *b) {
    return text_starts_in_any_case(a, b) && a[strlen(b)] == 0;
}
