// Changes that leave an input's syntax sound, and so reach the checks behind it.
#pragma once

#include <stddef.h>
#include <stdint.h>

// In text, replaces a number or a word, or repeats or drops a line or a bracketed value. Elsewhere,
// writes an extreme number over what is there. `dictionary` is a blob of words, or NULL. There are
// at least 8 bytes. Gives their new count.
size_t change_one_value(uint8_t *bytes, size_t size, size_t capacity, const void *dictionary,
                        unsigned seed);
