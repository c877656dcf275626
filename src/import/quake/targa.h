// True-colour TGA files, plain or run-length encoded, as sky boxes have them.
#pragma once

#include "import/quake/session.h"

typedef struct targa {
    uint32_t width;
    uint32_t height;
    uint32_t *texels; // Opaque RGBA in rows from the top, in the session's memory.
} targa;

bool targa_read(quake_session *session, reader input, targa *picture);
