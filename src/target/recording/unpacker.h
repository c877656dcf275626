// Reads the steps of a .dio file, which may be untrusted.
#pragma once

#include <stdio.h>
#include <zstd.h>

#include "base/array.h"
#include "diorama/recording.h"

// It starts zeroed but for `file`.
typedef struct unpacker {
    FILE *file;
    ZSTD_DCtx *context;
    ARRAY(uint8_t) stored;
    ARRAY(uint8_t) plain;
    uint64_t position;
    uint64_t entry_start; // Of the entry that was last read.
    uint64_t unpacked_bytes;
    double time;
    bool cut_short; // The file ended with no end mark.
} unpacker;

bool unpacker_start(unpacker *input, dio_error *error);
bool unpacker_next(unpacker *input, dio_target *target, dio_step *step, dio_error *error);
void unpacker_free(unpacker *input);
