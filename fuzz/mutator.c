#include "mutator.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/blob.h"
#include "base/vector.h"

typedef struct span {
    const uint8_t *at;
    size_t size;
} span;

typedef struct editor {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
    unsigned seed;
} editor;

// clang-format off
static const char *const WRITTEN_NUMBERS[] = {
    "0", "1", "2", "3", "4", "5", "6", "8", "12", "0", "1", "-1", "0.5", "255", "256", "4096",
    "5120", "5121", "5122", "5123", "5125", "5126", "16384", "65535", "65536", "2147483647",
    "2147483648", "4294967295", "4294967296", "9223372036854775807", "1e-45", "1e-30", "1e19",
    "3e38", "-3e38", "1e39", "1e308", "nan", "inf", "null", "true", "[]", "{}", "\"\""};

// As integers, and as floats: 1, 2^31, 1e19, the largest of each sign, infinity and NaN.
static const uint32_t STORED_NUMBERS[] = {
    0, 1, 2, 3, 0x7F, 0xFF, 0x100, 0x4000, 0x7FFF, 0x8000, 0xFFFF, 0x10000, 0x7FFFFFFF, 0x80000000,
    0xFFFFFFFF, 0x3F800000, 0x4F000000, 0x5F0AC723, 0x7F7FFFFF, 0xFF7FFFFF, 0x7F800000, 0x7FC00000};
// clang-format on

static size_t below(editor *work, size_t limit) {
    return (size_t)rand_r(&work->seed) % limit;
}

// Runs of one byte are mostly texels or padding, so the place is where something changes.
static size_t choose_place(editor *work) {
    size_t at = 0;
    for (int tries = 0; tries < 16 && (tries == 0 || work->bytes[at] == work->bytes[at + 1]);) {
        at = below(work, work->size - 1);
        tries++;
    }
    return at;
}

static bool is_in_text(const editor *work, size_t at) {
    bool text = true;
    for (size_t i = at - MIN(at, 6); i < MIN(at + 6, work->size); i++) {
        text &= isprint(work->bytes[i]) || isspace(work->bytes[i]);
    }
    return text;
}

static bool is_in_word(uint8_t letter) {
    return isalnum(letter) || letter == '_' || letter == '.' || letter == '-';
}

// The word at that place, or the next.
static span word_at(span text, size_t at) {
    while (at < text.size && !is_in_word(text.at[at])) {
        at++;
    }
    size_t end = at;
    while (end < text.size && is_in_word(text.at[end])) {
        end++;
    }
    while (at > 0 && is_in_word(text.at[at - 1])) {
        at--;
    }
    return (span){text.at + at, end - at};
}

// From just after the next line end or comma, up to and with the one that matches it.
static span item_after(span text, size_t at) {
    while (at < text.size && text.at[at] != '\n' && text.at[at] != ',') {
        at++;
    }
    size_t end = at + 1;
    for (int depth = 0; end < text.size && (depth > 0 || text.at[end] != text.at[at]); end++) {
        depth += (text.at[end] == '{' || text.at[end] == '[') -
                 (text.at[end] == '}' || text.at[end] == ']');
        if (depth < 0) {
            break;
        }
    }
    return (span){text.at + at, MIN(end, text.size) - at};
}

static void replace(editor *work, span old, span with) {
    uint8_t copy[1024];
    size_t at = (size_t)(old.at - work->bytes);
    if (with.size <= sizeof copy && work->size - old.size + with.size <= work->capacity) {
        memcpy(copy, with.at, with.size);
        memmove(work->bytes + at + with.size, old.at + old.size, work->size - at - old.size);
        memcpy(work->bytes + at, copy, with.size);
        work->size += with.size - old.size;
    }
}

static void change_text(editor *work, size_t at, span words) {
    span text = {work->bytes, work->size};
    span word = word_at(text, at);
    for (size_t skips = below(work, 2) * 8; skips > 0 && word.size && !isdigit(*word.at); skips--) {
        word = word_at(text, MIN((size_t)(word.at - text.at) + word.size + 1, text.size));
    }
    size_t choice = below(work, 8);
    if (choice < 2) {
        span item = item_after(text, at);
        replace(work, (span){item.at, choice ? item.size : 0},
                (span){item.at, choice ? 0 : item.size});
    } else if (word.size > 0 && (isdigit(*word.at) || *word.at == '-') && choice < 7) {
        const char *number = WRITTEN_NUMBERS[below(work, COUNT_OF(WRITTEN_NUMBERS))];
        replace(work, word, (span){(const uint8_t *)number, strlen(number)});
    } else {
        span source = words.size > 0 && choice < 6 ? words : text;
        replace(work, word, word_at(source, below(work, source.size)));
    }
}

size_t change_one_value(uint8_t *bytes, size_t size, size_t capacity, const void *dictionary,
                        unsigned seed) {
    editor work = {bytes, size, capacity, seed};
    size_t at = choose_place(&work);
    if (is_in_text(&work, at)) {
        change_text(&work, at, (span){dictionary, blob_size(dictionary)});
    } else {
        size_t width = (size_t)1 << below(&work, 3);
        at -= below(&work, MIN(width, at + 1));
        memcpy(bytes + at, &STORED_NUMBERS[below(&work, COUNT_OF(STORED_NUMBERS))],
               MIN(width, size - at));
    }
    return work.size;
}
