#include "target/recording/unpacker.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/reader.h"
#include "base/text.h"
#include "base/vector.h"
#include "target/recording/format.h"

enum {
    // Memory is taken as the bytes arrive, and not on the word of a length.
    PIECE_BYTES = 1 << 20
};

static bool read_exactly(unpacker *input, void *bytes, size_t size, dio_error *error) {
    if (fread(bytes, 1, size, input->file) == size) {
        input->position += size;
        return true;
    }
    input->cut_short = !ferror(input->file);
    return !input->cut_short && FAIL(error, DIO_IO, "%s", strerror(errno));
}

bool unpacker_start(unpacker *input, dio_error *error) {
    recording_header header;
    if (!read_exactly(input, &header, sizeof header, error)) {
        return input->cut_short && FAIL(error, DIO_BAD_FILE, "it ends within a recording's header");
    }
    if (memcmp(header.magic, RECORDING_MAGIC, sizeof header.magic) != 0) {
        return FAIL(error, DIO_BAD_FILE, "it is not a recording: those start with \\x89DIO\\r\\n");
    }
    if (header.version != RECORDING_VERSION) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "it is a recording of version %u, and this release reads version %d",
                    header.version, RECORDING_VERSION);
    }
    input->context = ZSTD_createDCtx();
    if (!input->context) {
        return FAIL_MEMORY(error);
    }
    ZSTD_DCtx_setParameter(input->context, ZSTD_d_windowLogMax, RECORDING_WINDOW_LOG);
    return true;
}

void unpacker_free(unpacker *input) {
    ZSTD_freeDCtx(input->context);
    ARRAY_FREE(input->stored);
    ARRAY_FREE(input->plain);
}

static bool read_entry(unpacker *input, recorded_entry *entry, dio_error *error) {
    input->entry_start = input->position;
    if (!read_exactly(input, entry, sizeof *entry, error)) {
        return false;
    }
    if (entry->check != recorded_entry_check(entry)) {
        return FAIL(error, DIO_BAD_FILE, "it is damaged: an entry's header fails its checksum");
    }
    for (input->stored.count = 0; input->stored.count < entry->stored;) {
        size_t piece = MIN(entry->stored - input->stored.count, PIECE_BYTES);
        if (!ARRAY_RESERVE(input->stored, input->stored.count + piece)) {
            return FAIL_MEMORY(error);
        }
        if (!read_exactly(input, input->stored.at + input->stored.count, piece, error)) {
            return false;
        }
        input->stored.count += piece;
    }
    return entry->stored_check == XXH64(input->stored.at, input->stored.count, 0) ||
           FAIL(error, DIO_BAD_FILE, "it is damaged: an entry's contents fail their checksum");
}

static bool unpack(unpacker *input, uint64_t size, dio_error *error) {
    if (size > recording_allowance(input->position) - input->unpacked_bytes) {
        return FAIL(error, DIO_PAST_LIMIT,
                    "an entry would unpack to %s bytes, past the limit of %d times the file's size",
                    text_of_count(size).text, RECORDING_EXPANSION);
    }
    input->unpacked_bytes += size;
    if (!ARRAY_RESERVE(input->plain, size + 1)) { // The spare byte shows an entry that is too long.
        return FAIL_MEMORY(error);
    }
    ZSTD_inBuffer from = {input->stored.at, input->stored.count, 0};
    ZSTD_outBuffer to = {input->plain.at, size + 1, 0};
    while (from.pos < from.size && to.pos < to.size) {
        size_t result = ZSTD_decompressStream(input->context, &to, &from);
        if (ZSTD_isError(result)) {
            return FAIL(error, DIO_BAD_FILE, "an entry cannot be unpacked: %s",
                        ZSTD_getErrorName(result));
        }
    }
    input->plain.count = to.pos;
    return to.pos == size || FAIL(error, DIO_BAD_FILE, "an entry does not unpack to its %s bytes",
                                  text_of_count(size).text);
}

static bool read_step(unpacker *input, uint32_t kind, dio_target *target, dio_step *step,
                      dio_error *error) {
    reader contents = reader_of(input->plain.at, input->plain.count);
    switch (kind) {
    case RECORDED_BATCH:
        step->kind = DIO_STEP_BATCH;
        step->batch = dio_batch_new(target);
        return dio_batch_decode(step->batch, contents.bytes, contents.size, error) ||
               FAIL_AT(error, "its batch");
    case RECORDED_SIZE:
        step->kind = DIO_STEP_RESIZE;
        step->width = read_u32(&contents);
        step->height = read_u32(&contents);
        break;
    case RECORDED_SAMPLES:
        step->kind = DIO_STEP_SAMPLES;
        step->samples = read_u32(&contents);
        break;
    case RECORDED_END:
        return getc(input->file) == EOF ||
               FAIL(error, DIO_BAD_FILE, "more bytes follow the recording's end");
    default:
        return FAIL(error, DIO_UNSUPPORTED, "this release knows no entry of kind %u", kind);
    }
    if (step->samples > LIMIT_SAMPLES) {
        return FAIL(error, DIO_PAST_LIMIT, "%u samples are past the limit of %d", step->samples,
                    LIMIT_SAMPLES);
    }
    return !contents.failed || FAIL(error, DIO_BAD_FILE, "an entry is too short for its kind");
}

bool unpacker_next(unpacker *input, dio_target *target, dio_step *step, dio_error *error) {
    recorded_entry entry = {.kind = RECORDED_PADDING};
    step->time = input->time;
    while (entry.kind == RECORDED_PADDING) {
        if (!read_entry(input, &entry, error)) {
            return input->cut_short;
        }
    }
    if (!isfinite(entry.time) || entry.time < input->time) {
        return FAIL(error, DIO_BAD_FILE, "an entry's time is %g, and must be finite and %g or more",
                    entry.time, input->time);
    }
    step->time = input->time = entry.time;
    return unpack(input, entry.size, error) && read_step(input, entry.kind, target, step, error);
}
