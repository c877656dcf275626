// Reads little-endian values from untrusted bytes. A read past the end gives zero and sets
// `failed`, which stays set, so a parser can read a whole header and check once.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "values are read without swapping");

typedef struct reader {
    const uint8_t *bytes;
    size_t size;
    size_t position;
    bool failed;
} reader;

static inline reader reader_of(const void *bytes, size_t size) {
    return (reader){.bytes = bytes, .size = size};
}

static inline size_t reader_left(const reader *input) {
    return input->size - input->position;
}

// The next `size` bytes, at any alignment, or NULL if there are fewer.
static inline const uint8_t *read_bytes(reader *input, size_t size) {
    if (input->failed || size > reader_left(input)) {
        input->failed = true;
        return NULL;
    }
    input->position += size;
    return input->bytes + input->position - size;
}

// A reader of the next `size` bytes alone.
static inline reader read_part(reader *input, size_t size) {
    const uint8_t *bytes = read_bytes(input, size);
    return (reader){.bytes = bytes, .size = bytes ? size : 0, .failed = !bytes};
}

// A reader of `count` things of `size` bytes that start `offset` bytes into `whole`. It has failed
// if they do not all lie there.
static inline reader reader_range(reader whole, uint64_t offset, uint64_t count, uint32_t size) {
    bool fits = !whole.failed && offset <= whole.size && count <= (whole.size - offset) / size;
    return fits ? reader_of(whole.bytes + offset, count * size) : (reader){.failed = true};
}

// A name that is padded with zeros to `size` bytes. `name` has room for one byte more.
static inline void read_name(reader *input, size_t size, char *name) {
    const uint8_t *bytes = read_bytes(input, size);
    memset(name, 0, size + 1);
    for (size_t i = 0; bytes && i < size && bytes[i]; i++) {
        name[i] = (char)bytes[i];
    }
}

#define DEFINE_READ(name, type)                                                                    \
    static inline type name(reader *input) {                                                       \
        type value = 0;                                                                            \
        const uint8_t *bytes = read_bytes(input, sizeof value);                                    \
        if (bytes) {                                                                               \
            memcpy(&value, bytes, sizeof value);                                                   \
        }                                                                                          \
        return value;                                                                              \
    }
DEFINE_READ(read_u8, uint8_t)
DEFINE_READ(read_u16, uint16_t)
DEFINE_READ(read_u32, uint32_t)
DEFINE_READ(read_u64, uint64_t)
DEFINE_READ(read_i16, int16_t)
DEFINE_READ(read_i32, int32_t)
DEFINE_READ(read_f32, float)
#undef DEFINE_READ
