#include "target/recording/recorder.h"

#include <errno.h>
#include <stdio.h>
#include <zstd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "diorama/recording.h"
#include "target/recording/format.h"
#include "target/target.h"

// Batches are packed while their submit waits, so speed counts for more than size.
#define COMPRESSION_LEVEL 1

struct recorder {
    FILE *file;
    char *path;
    const dio_log *log;
    ZSTD_CCtx *packer; // One frame runs through the file, so a batch costs little if like the last.
    ARRAY(uint8_t) plain;
    ARRAY(uint8_t) packed;
    uint64_t file_bytes;
    uint64_t unpacked_bytes;
    double start;
    uint32_t size[2];
    uint32_t samples;
    dio_error failure;
};

static bool is_working(const recorder *output) {
    return output && output->failure.code == DIO_OK;
}

static void give_up(recorder *output, int cause) {
    if (is_working(output)) {
        error_set(&output->failure, cause == ENOMEM ? DIO_OUT_OF_MEMORY : DIO_IO, "%s",
                  strerror(cause));
        error_prefix(&output->failure, "%s", output->path);
        if (output->log) {
            log_warning(output->log, "%s; the recording stops here", output->failure.message);
        }
    }
}

static void write_entry(recorder *output, recorded_kind kind, size_t size, const void *stored,
                        size_t stored_size) {
    recorded_entry entry = {
        .kind = kind,
        .time = clock_seconds() - output->start,
        .size = size,
        .stored = stored_size,
        .stored_check = XXH64(stored, stored_size, 0),
    };
    entry.check = recorded_entry_check(&entry);
    output->file_bytes += sizeof entry + stored_size;
    if (is_working(output) &&
        (fwrite(&entry, sizeof entry, 1, output->file) != 1 ||
         fwrite(stored, 1, stored_size, output->file) != stored_size || fflush(output->file))) {
        give_up(output, errno);
    }
}

// What packs too well would be refused as a decompression bomb, so the file is made longer first.
static void pad_for(recorder *output, size_t stored_size) {
    static const uint8_t zeros[1 << 12];
    while (recording_allowance(output->file_bytes + stored_size) < output->unpacked_bytes) {
        write_entry(output, RECORDED_PADDING, 0, zeros, sizeof zeros);
    }
}

static void pack_entry(recorder *output, recorded_kind kind, const void *bytes, size_t size) {
    ZSTD_inBuffer from = {bytes, size, 0};
    ZSTD_outBuffer to = {0};
    for (size_t left = 1; left > 0;) {
        if (ZSTD_isError(left) || !ARRAY_RESERVE(output->packed, to.pos + ZSTD_CStreamOutSize())) {
            give_up(output, ENOMEM);
            return;
        }
        to = (ZSTD_outBuffer){output->packed.at, output->packed.capacity, to.pos};
        left = ZSTD_compressStream2(output->packer, &to, &from,
                                    kind == RECORDED_END ? ZSTD_e_end : ZSTD_e_flush);
    }
    output->unpacked_bytes += size;
    pad_for(output, to.pos);
    write_entry(output, kind, size, to.dst, to.pos);
}

void recorder_batch(recorder *output, const dio_batch *batch) {
    if (!is_working(output)) {
        return;
    }
    size_t size = batch_encode(batch, output->plain.at, output->plain.capacity);
    if (size > output->plain.capacity) {
        if (!ARRAY_RESERVE(output->plain, size)) {
            give_up(output, ENOMEM);
            return;
        }
        batch_encode(batch, output->plain.at, size);
    }
    pack_entry(output, RECORDED_BATCH, output->plain.at, size);
}

void recorder_size(recorder *output, uint32_t width, uint32_t height) {
    if (is_working(output) && (output->size[0] != width || output->size[1] != height)) {
        output->size[0] = width;
        output->size[1] = height;
        pack_entry(output, RECORDED_SIZE, output->size, sizeof output->size);
    }
}

void recorder_samples(recorder *output, uint32_t samples) {
    if (is_working(output) && output->samples != samples) {
        output->samples = samples;
        pack_entry(output, RECORDED_SAMPLES, &samples, sizeof samples);
    }
}

// Ends the file and frees the recorder. False if anything could not be written.
static bool recorder_close(recorder *output, dio_error *error) {
    if (is_working(output)) {
        pack_entry(output, RECORDED_END, NULL, 0);
    }
    if (output->file && fclose(output->file) != 0) {
        give_up(output, errno);
    }
    bool whole =
        is_working(output) || FAIL(error, output->failure.code, "%s", output->failure.message);
    ZSTD_freeCCtx(output->packer);
    ARRAY_FREE(output->plain);
    ARRAY_FREE(output->packed);
    free(output->path);
    free(output);
    return whole;
}

static void create_file(recorder *output) {
    recording_header header = {.version = RECORDING_VERSION};
    memcpy(header.magic, RECORDING_MAGIC, sizeof header.magic);
    output->file_bytes = sizeof header;
    output->packer = ZSTD_createCCtx();
    output->file = output->packer ? fopen(output->path, "wbe") : NULL;
    if (!output->file || fwrite(&header, sizeof header, 1, output->file) != 1) {
        give_up(output, errno);
        return;
    }
    ZSTD_CCtx_setParameter(output->packer, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(output->packer, ZSTD_c_windowLog, RECORDING_WINDOW_LOG);
}

static bool start_locked(dio_target *target, const char *path, const dio_batch *snapshot,
                         dio_error *error) {
    recorder *output = calloc(1, sizeof *output);
    char *own_path = strdup(path);
    if (!output || !own_path) {
        free(output);
        free(own_path);
        return FAIL_MEMORY(error);
    }
    *output = (recorder){.path = own_path, .start = clock_seconds()};
    create_file(output);
    recorder_size(output, target->width, target->height);
    recorder_batch(output, snapshot);
    if (!is_working(output)) {
        return recorder_close(output, error);
    }
    output->log = &target->log;
    target->recorder = output;
    return true;
}

bool dio_record_start(dio_target *target, const char *path, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    if (!path) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the path is NULL");
    }
    dio_batch *snapshot = dio_batch_new(target);
    pthread_mutex_lock(&target->lock);
    scene_snapshot(target->scene, snapshot);
    bool started = (!target->recorder || FAIL(error, DIO_BAD_ARGUMENT, "%s is still being recorded",
                                              target->recorder->path)) &&
                   batch_is_sound(snapshot, error) && start_locked(target, path, snapshot, error);
    target_unlock(target);
    dio_batch_free(snapshot);
    return started;
}

bool dio_record_stop(dio_target *target, dio_error *error) {
    if (!target_check(target, error)) {
        return false;
    }
    pthread_mutex_lock(&target->lock);
    recorder *output = target->recorder;
    recorder_size(output, target->width, target->height);
    target->recorder = NULL;
    target_unlock(target);
    return !output || recorder_close(output, error);
}
