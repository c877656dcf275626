// Niantic's SPZ, versions 2 and 3: gzip around a header and then one array for each attribute.
#include <libdeflate.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "import/splat/draft.h"

enum {
    SPZ_MAGIC = 0x5053474E,
    HIGHEST_DEGREE = 4,
    FIXED_BYTES = 16, // Of a splat's position, alpha, colour and scale.
    MOST_DEFLATE_EXPANSION = 1032,
};

static const float COLOR_SCALE = 0.15f;

static bool unzip(importer *job, arena *memory, reader *contents) {
    if (has_signature(importer_input(job), "NGSP")) {
        return FAIL(job->error, DIO_UNSUPPORTED,
                    "it is not inside gzip, as SPZ versions 2 and 3 are; later ones are not read");
    }
    reader trailer = reader_range(importer_input(job), job->size - 4, 1, 4);
    uint32_t size = read_u32(&trailer);
    enum libdeflate_result result = LIBDEFLATE_BAD_DATA;
    if (size > 0 && size <= LIMIT_FILE_BYTES && size / MOST_DEFLATE_EXPANSION <= job->size) {
        uint8_t *bytes = IMPORTER_NEW(job, memory, uint8_t, size);
        struct libdeflate_decompressor *inflater = bytes ? libdeflate_alloc_decompressor() : NULL;
        if (!inflater) {
            return bytes && FAIL_MEMORY(job->error);
        }
        result = libdeflate_gzip_decompress(inflater, job->bytes, job->size, bytes, size, NULL);
        libdeflate_free_decompressor(inflater);
        *contents = reader_of(bytes, size);
    }
    return result == LIBDEFLATE_SUCCESS ||
           FAIL(job->error, DIO_BAD_FILE, "its gzip data is cut short or damaged");
}

static void read_rotation(reader *input, uint32_t version, float rotation[4]) {
    float others[3];
    if (version == 2) {
        for (int k = 0; k < 3; k++) {
            others[k] = (float)read_u8(input) / 127.5f - 1;
        }
        splat_complete_rotation(others, 3, rotation);
        return;
    }
    uint32_t word = read_u32(input);
    for (int k = 0; k < 3; k++) {
        uint32_t bits = word >> (20 - 10 * k);
        others[k] = (float)(bits & 511) * (float)M_SQRT1_2 / (bits & 512 ? -511.0f : 511.0f);
    }
    splat_complete_rotation(others, word >> 30, rotation);
}

// The input is long enough.
static void read_arrays(reader *input, uint32_t version, uint32_t fraction_bits,
                        size_t stored_harmonics, splat_draft *draft) {
    size_t count = draft->count;
    const uint8_t *positions = read_bytes(input, 9 * count);
    const uint8_t *alphas = read_bytes(input, count);
    const uint8_t *colors = read_bytes(input, 3 * count);
    const uint8_t *scales = read_bytes(input, 3 * count);
    float unit = ldexpf(1, -8 - (int)fraction_bits);
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            uint32_t fixed = 0;
            memcpy(&fixed, positions + 9 * i + 3 * k, 3);
            draft->positions[i][k] = (float)(int32_t)(fixed << 8) * unit;
            draft->colors[i][k] =
                splat_color_of(((float)colors[3 * i + k] / 255 - 0.5f) / COLOR_SCALE);
            draft->scales[i][k] = expf((float)scales[3 * i + k] / 16 - 10);
        }
        draft->colors[i][3] = (float)alphas[i] / 255;
        read_rotation(input, version, draft->rotations[i]);
    }
    float *harmonic = (float *)draft->harmonics;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *bytes = read_bytes(input, 3 * stored_harmonics);
        for (size_t k = 0; k < 3 * (size_t)draft->harmonic_count; k++) {
            *harmonic++ = (float)bytes[k] / 128 - 1;
        }
    }
}

bool spz_read_splats(importer *job, splat_draft *draft) {
    reader input = {0};
    if (!unzip(job, &draft->memory, &input)) {
        return false;
    }
    uint32_t magic = read_u32(&input);
    uint32_t version = read_u32(&input);
    uint64_t count = read_u32(&input);
    uint32_t degree = read_u8(&input);
    uint32_t fraction_bits = read_u8(&input);
    read_u16(&input);
    if (input.failed || magic != SPZ_MAGIC) {
        return FAIL(job->error, DIO_BAD_FILE, "its contents do not start with an SPZ header");
    }
    if (version < 2 || version > 3 || degree > HIGHEST_DEGREE) {
        return FAIL(job->error, DIO_UNSUPPORTED,
                    "it has version %u and degree %u, and must have version 2 or 3 and a degree of "
                    "at most %d",
                    version, degree, HIGHEST_DEGREE);
    }
    size_t harmonics = (size_t)degree * (degree + 2);
    uint64_t rotation_bytes = version == 2 ? 3 : 4;
    uint64_t needed = count * (FIXED_BYTES + rotation_bytes + 3 * harmonics);
    if (needed > reader_left(&input)) {
        return FAIL(job->error, DIO_BAD_FILE, "its %s splats take %s bytes, but it holds %s",
                    text_of_count(count).text, text_of_count(needed).text,
                    text_of_count(reader_left(&input)).text);
    }
    if (degree == HIGHEST_DEGREE) {
        importer_warn(job, "left out the harmonics of degree %u", degree--);
    }
    if (!splat_draft_start(draft, job, count, degree)) {
        return false;
    }
    read_arrays(&input, version, fraction_bits, harmonics, draft);
    return true;
}
