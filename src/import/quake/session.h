// What lasts for one import, whichever of Quake's files it reads.
#pragma once

#include "base/error.h"
#include "import/game/look.h"

enum {
    LARGEST_PICTURE_SIDE = 4096,
};

typedef struct quake_session {
    importer *job;
    arena memory; // For whoever made the session to free.
    bool has_palette;
    uint8_t palette[PALETTE_BYTES];
    dio_texture stand_in;
} quake_session;

#define QUAKE_NEW(session, type, count)                                                            \
    IMPORTER_NEW((session)->job, &(session)->memory, type, count)
#define QUAKE_FAIL(session, ...) FAIL((session)->job->error, DIO_BAD_FILE, __VA_ARGS__)
