#include <libdeflate.h>
#include <string.h>

#include "base/reader.h"
#include "checks.h"
#include "image/image.h"
#include "targets.h"

enum {
    MOST_PIXELS = 1 << 20, // Larger pictures run the same code, for longer.
};

static void store_big_endian(const uint8_t *place, uint32_t value) {
    memcpy((void *)place, &(uint32_t){__builtin_bswap32(value)}, sizeof value);
}

// Random changes would never get past them. Data that starts with a stored block is taken to be
// no more than that.
static void mend_png_checksums(reader file) {
    enum {
        STORED_START = 7
    };
    read_bytes(&file, 8);
    for (;;) {
        size_t size = __builtin_bswap32(read_u32(&file));
        const uint8_t *type = read_bytes(&file, 4 + size + 4);
        if (!type) {
            return;
        }
        if (size >= STORED_START + 4 && memcmp(type, "IDAT\x78\1\1", 7) == 0) {
            store_big_endian(type + size, libdeflate_adler32(1, type + 4 + STORED_START,
                                                             size - STORED_START - 4));
        }
        store_big_endian(type + 4 + size, libdeflate_crc32(0, type, 4 + size));
    }
}

static void decode(const uint8_t *bytes, size_t size) {
    dio_error error = {0};
    dio_image header = {0};
    dio_image image = {0};
    if (accepted(image_probe(bytes, size, &header, &error), &error) &&
        (uint64_t)header.width * header.height <= MOST_PIXELS &&
        accepted(dio_image_decode(bytes, size, &image, &error), &error)) {
        REQUIRE(image.width == header.width && image.height == header.height);
    }
    dio_image_free(&image);
}

void run_image(const uint8_t *bytes, size_t size) {
    uint8_t *copy = size ? malloc(size) : NULL;
    if (copy) {
        memcpy(copy, bytes, size);
        if (size > 4 && memcmp(copy, "\x89PNG", 4) == 0) {
            mend_png_checksums(reader_of(copy, size));
        }
        decode(copy, size);
    }
    free(copy);
}
