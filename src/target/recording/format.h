// The layout of a .dio file, as docs/recordings.md gives it. Every later release must open what
// this one writes, so nothing here may change without a new version number.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <xxhash.h>

#define RECORDING_MAGIC "\211DIO\r\n\032\n"

enum {
    RECORDING_VERSION = 1,
    RECORDING_WINDOW_LOG = 23, // Of the largest zstd window.

    // The entries so far unpack to at most this many bytes, and so many more for each of the
    // file's.
    RECORDING_FREE_BYTES = 1 << 23,
    RECORDING_EXPANSION = 64,
};

typedef struct recording_header {
    char magic[8];
    uint32_t version;
} recording_header;

typedef enum recorded_kind {
    RECORDED_BATCH = 1,
    RECORDED_SIZE = 2,
    RECORDED_SAMPLES = 3,
    RECORDED_PADDING = 4,
    RECORDED_END = 5,
} recorded_kind;

// It has a checksum of its own, so that a damaged length is not taken for a file cut short.
typedef struct recorded_entry {
    uint32_t check; // Of the rest of this struct.
    uint32_t kind;
    double time;
    uint64_t size;   // Unpacked.
    uint64_t stored; // The bytes that follow.
    uint64_t stored_check;
} recorded_entry;

_Static_assert(sizeof(recording_header) == 12 && sizeof(recorded_entry) == 40, "no padding");

static inline uint32_t recorded_entry_check(const recorded_entry *entry) {
    return XXH32((const char *)entry + sizeof entry->check, sizeof *entry - sizeof entry->check, 0);
}

// The most that a file of this length may unpack to.
static inline uint64_t recording_allowance(uint64_t file_bytes) {
    return RECORDING_FREE_BYTES + RECORDING_EXPANSION * file_bytes;
}
