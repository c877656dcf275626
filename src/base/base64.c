#include "base/base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool base64_decode(uint8_t *bytes, size_t *size) {
    enum {
        SKIPPED = 64,
        INVALID = 65,
    };
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++) {
        values[(uint8_t)digits[i]] = i;
    }
    values['-'] = values['+'];
    values['_'] = values['/'];
    values['='] = values[' '] = values['\n'] = values['\r'] = SKIPPED;
    size_t written = 0;
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    for (size_t i = 0; i < *size; i++) {
        uint8_t value = values[bytes[i]];
        if (value == INVALID) {
            *size = i;
            return false;
        }
        if (value != SKIPPED) {
            bits = bits << 6 | value;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}

void base64_write(FILE *output, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size; done += 3) {
        size_t left = size - done;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (i < left ? bytes[done + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            putc_unlocked(i <= left ? digits[bits >> (18 - 6 * i) & 63] : '=', output);
        }
    }
}
