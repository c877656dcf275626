// Bytes as text, as in RFC 4648.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Decodes `*size` characters in place, and leaves the number of bytes there. It takes both
// alphabets, and skips padding and white space. On failure `*size` is where the bad character is.
bool base64_decode(uint8_t *bytes, size_t *size);

void base64_write(FILE *output, const uint8_t *bytes, size_t size);
