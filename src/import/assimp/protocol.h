// What passes between the library and the converter. The converter is given its arguments, and the
// file's bytes on standard input. It answers with any warnings, then a model or a failure.
#pragma once

#include <stdint.h>

#define CONVERTER_FILE "diorama-convert"

enum {
    ARGUMENT_NAME = 1, // The file's name without its folder.
    ARGUMENT_SIZE,     // How many bytes it has.
    ARGUMENT_OWN_FOLDER,
    ARGUMENT_ALLOWED_FOLDER,
    ARGUMENT_AXES, // "upright" turns the file's up to +Y; anything else leaves its axes alone.
    ARGUMENT_COUNT,
};

typedef enum reply_kind {
    REPLY_WARNING,
    REPLY_FAILURE,
    REPLY_MODEL, // A .glb file.
} reply_kind;

// `size` bytes follow.
typedef struct reply_header {
    uint32_t kind;
    uint32_t code; // A failure's dio_code.
    uint32_t size;
} reply_header;

// How long converting a file of that size may take.
static inline uint64_t converter_seconds(uint64_t size) {
    return 20 + (size >> 20);
}
