#include "import/quake/targa.h"

enum {
    HEADER_BYTES = 18,
    PLAIN = 2,
    RUN_LENGTH = 10,
    TOP_FIRST = 0x20,
    REPEATS = 0x80
};

static uint32_t read_texel(reader *input, size_t size) {
    const uint8_t *bgr = read_bytes(input, size);
    return bgr ? 0xFF000000 | (uint32_t)(bgr[0] << 16 | bgr[1] << 8 | bgr[2]) : 0;
}

bool targa_read(quake_session *session, reader input, targa *picture) {
    const uint8_t *header = read_bytes(&input, HEADER_BYTES);
    if (!header || header[1] != 0 || (header[2] != PLAIN && header[2] != RUN_LENGTH) ||
        (header[16] != 24 && header[16] != 32)) {
        return QUAKE_FAIL(session, "it is not a TGA file of 24 or 32 bits");
    }
    *picture = (targa){header[12] | header[13] << 8, header[14] | header[15] << 8};
    size_t count = (size_t)picture->width * picture->height;
    if (count == 0) {
        return QUAKE_FAIL(session, "it has no texels");
    }
    picture->texels = QUAKE_NEW(session, uint32_t, count);
    read_bytes(&input, header[0]);
    for (size_t done = 0; picture->texels && done < count;) {
        uint8_t packet = header[2] == PLAIN ? 0 : read_u8(&input);
        uint32_t texel = 0;
        for (int i = 0; i <= (packet & ~REPEATS) && done < count; i++, done++) {
            texel = i > 0 && packet & REPEATS ? texel : read_texel(&input, header[16] / 8);
            size_t row = done / picture->width;
            row = header[17] & TOP_FIRST ? row : picture->height - 1 - row;
            picture->texels[row * picture->width + done % picture->width] = texel;
        }
        if (input.failed) {
            return QUAKE_FAIL(session, "it ends after %zu of its %zu texels", done - 1, count);
        }
    }
    return picture->texels;
}
