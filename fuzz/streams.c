// The change stream, in each of its forms.
#include <string.h>

#include "checks.h"
#include "diorama/diorama.h"
#include "target/recording/format.h"
#include "target/recording/script.h"
#include "target/recording/unpacker.h"
#include "targets.h"

// The operations go in together and then one by one, so that a bad one does not hide the rest.
void run_stream(const uint8_t *bytes, size_t size) {
    dio_error error = {0};
    dio_batch *batch = batch_new(NULL);
    scene *state = scene_new();
    if (accepted(dio_batch_decode(batch, bytes, size, &error), &error)) {
        dio_free(dio_batch_to_json(batch, NULL, NULL));
        try_batch(state, batch);
        size_t count = 0;
        const operation *operations = batch_operations(batch, &count);
        for (const operation *each = operations; count > 0; each++, count--) {
            dio_batch *single = batch_new(NULL);
            batch_add(single, each->code, each->id, each->record);
            try_batch(state, single);
            dio_batch_free(single);
        }
    }
    dio_batch_free(batch);
    check_and_free(state);
}

void run_json(const uint8_t *bytes, size_t size) {
    script lines = {.file = fmemopen((void *)bytes, size, "r")};
    scene *state = scene_new();
    while (lines.file && !lines.ended) {
        dio_error error = {0};
        dio_step step = {0};
        if (accepted(script_next(&lines, NULL, &step, &error), &error)) {
            try_batch(state, step.batch);
        }
        dio_batch_free(step.batch);
    }
    if (lines.file) {
        fclose(lines.file);
    }
    script_free(&lines);
    check_and_free(state);
}

// Random changes would never get past the checksums.
static void mend_checksums(uint8_t *bytes, size_t size) {
    recorded_entry entry;
    for (size_t at = sizeof(recording_header); at + sizeof entry <= size;) {
        memcpy(&entry, bytes + at, sizeof entry);
        size_t stored = MIN(entry.stored, size - at - sizeof entry);
        entry.stored_check = XXH64(bytes + at + sizeof entry, stored, 0);
        entry.check = recorded_entry_check(&entry);
        memcpy(bytes + at, &entry, sizeof entry);
        at += sizeof entry + stored;
    }
}

void run_recording(const uint8_t *bytes, size_t size) {
    uint8_t *mended = size ? malloc(size) : NULL;
    if (!mended) {
        return;
    }
    mend_checksums(memcpy(mended, bytes, size), size);
    unpacker input = {.file = fmemopen(mended, size, "r")};
    REQUIRE(input.file);
    scene *state = scene_new();
    dio_error error = {0};
    for (bool more = accepted(unpacker_start(&input, &error), &error); more;) {
        dio_step step = {0};
        more = accepted(unpacker_next(&input, NULL, &step, &error), &error) && step.kind;
        try_batch(state, more ? step.batch : NULL);
        dio_batch_free(step.batch);
    }
    fclose(input.file);
    unpacker_free(&input);
    free(mended);
    check_and_free(state);
}
