// What starts an encoded batch. docs/stream.md lays out the rest.
#pragma once

#include <stdint.h>

#define WIRE_MAGIC "DIOB"

enum {
    WIRE_VERSION = 1
};

typedef struct wire_header {
    char magic[4];
    uint32_t version;
    uint64_t length; // Of the operations that follow.
} wire_header;
