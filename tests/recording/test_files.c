// .dio files: written, read back, cut short, damaged and forged.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "support/test.h"
#include "target/scenes.h"

// A file in memory, and what came of reading it.
typedef struct scratch {
    int file;
    char path[32];
    int batch_count;
    int warning_count;
    dio_error error;
} scratch;

static int make_scratch(void **state) {
    scratch *self = *state = calloc(1, sizeof *self);
    self->file = memfd_create("recording", 0);
    snprintf(self->path, sizeof self->path, "/proc/self/fd/%d", self->file);
    return self->file < 0;
}

static int free_scratch(void **state) {
    close(((scratch *)*state)->file);
    free(*state);
    return 0;
}

static void fill(const scratch *self, const void *bytes, size_t size) {
    assert_int_equal(ftruncate(self->file, 0), 0);
    assert_int_equal(pwrite(self->file, bytes, size, 0), size);
}

static void count_warning(void *user, const char *message) {
    assert_non_null(strstr(message, "cut short"));
    ((scratch *)user)->warning_count++;
}

static bool read_through(scratch *self) {
    self->batch_count = self->warning_count = 0;
    dio_recording *recording =
        dio_recording_open(self->path, &(dio_log){count_warning, self}, &self->error);
    bool read = recording != NULL;
    for (dio_step step = {DIO_STEP_BATCH}; read && step.kind != DIO_STEP_END;) {
        read = dio_recording_next(recording, NULL, &step, &self->error);
        self->batch_count += step.kind == DIO_STEP_BATCH;
        dio_batch_free(step.batch);
    }
    dio_recording_close(recording);
    return read;
}

static void tick(dio_target *target, double time) {
    dio_batch *batch = dio_batch_new(target);
    dio_tick(batch, time);
    submit(target, batch);
}

// Records a snapshot and three ticks, and gives the file's length after each and its bytes.
static const uint8_t *record_ticks(scratch *self, off_t lengths[4]) {
    dio_target *target = open_lazily(8, 8);
    assert_ok(dio_record_start(target, self->path, &self->error), self->error);
    for (int i = 0; i < 4; i++) {
        if (i > 0) {
            tick(target, i);
        }
        lengths[i] = lseek(self->file, 0, SEEK_END);
    }
    dio_close(target);
    const uint8_t *bytes = file_read(self->path, &self->error);
    assert_ok(bytes, self->error);
    return bytes;
}

static void assert_same_scenes(dio_target *a, dio_target *b) {
    dio_batch *snapshots[] = {dio_snapshot(a, NULL), dio_snapshot(b, NULL)};
    char *texts[] = {dio_batch_to_json(snapshots[0], NULL, NULL),
                     dio_batch_to_json(snapshots[1], NULL, NULL)};
    assert_string_equal(texts[0], texts[1]);
    for (size_t i = 0; i < 2; i++) {
        dio_free(texts[i]);
        dio_batch_free(snapshots[i]);
    }
}

static void a_recording_begun_late_holds_the_scene_and_only_what_was_applied(void **state) {
    scratch *self = *state;
    dio_target *original = open_lazily(8, 8);
    dio_model_free(load_triangle(original, 3, WITH_LIGHT));
    assert_ok(dio_record_start(original, self->path, &self->error), self->error);
    assert_false(dio_record_start(original, self->path, NULL));
    dio_model_free(load_triangle(original, 5, 0));
    dio_batch *refused = dio_batch_new(original);
    dio_remove(refused, 99);
    assert_false(dio_submit(original, refused, NULL));
    tick(original, 2.5);
    assert_true(dio_resize(original, 30, 20, NULL));
    assert_ok(dio_record_stop(original, &self->error), self->error);

    dio_target *copy = open_lazily(8, 8);
    assert_ok(dio_load_recording(copy, self->path, NULL, &self->error), self->error);
    assert_same_scenes(original, copy);
    uint32_t size[2];
    dio_get_size(copy, &size[0], &size[1]);
    assert_memory_equal(size, ((uint32_t[]){30, 20}), sizeof size);
    dio_model_free(load_triangle(copy, 7, 0)); // Its new ids must not meet the recorded ones.
    dio_model_free(load_triangle(original, 7, 0));
    double bounds[2][6];
    assert_true(dio_scene_bounds(original, bounds[0], bounds[0] + 3));
    assert_true(dio_scene_bounds(copy, bounds[1], bounds[1] + 3));
    assert_memory_equal(bounds[0], bounds[1], sizeof bounds[0]);
    dio_close(copy);
    dio_close(original);
}

static void cut_anywhere_it_plays_every_batch_that_was_submitted_by_then(void **state) {
    scratch *self = *state;
    off_t lengths[4];
    const uint8_t *bytes = record_ticks(self, lengths);
    for (size_t size = 12; size <= blob_size(bytes); size++) {
        fill(self, bytes, size);
        assert_ok(read_through(self), self->error);
        int whole = 0;
        while (whole < 4 && (size_t)lengths[whole] <= size) {
            whole++;
        }
        assert_int_equal(self->batch_count, whole);
        assert_int_equal(self->warning_count, size < blob_size(bytes));
    }
    blob_release(bytes);
}

static void any_changed_byte_is_an_error(void **state) {
    scratch *self = *state;
    const uint8_t *bytes = record_ticks(self, (off_t[4]){0});
    for (size_t i = 0; i <= blob_size(bytes); i++) {
        fill(self, bytes, blob_size(bytes));
        uint8_t changed = i < blob_size(bytes) ? bytes[i] ^ 1 << i % 8 : 0;
        assert_int_equal(pwrite(self->file, &changed, 1, (off_t)i), 1);
        assert_false(read_through(self));
        assert_non_null(strstr(self->error.message, self->path));
    }
    blob_release(bytes);
}

// A file of one entry with sound checksums, laid out as docs/recordings.md says.
static void forge(const scratch *self, uint32_t kind, uint64_t size, const void *stored,
                  uint64_t stored_size) {
    uint8_t start[52] = "\211DIO\r\n\032\n\1";
    memcpy(start + 16, &kind, 4);
    memcpy(start + 28, &size, 8);
    memcpy(start + 36, &stored_size, 8);
    memcpy(start + 44, &(uint64_t){XXH64(stored, stored_size, 0)}, 8);
    memcpy(start + 12, &(uint32_t){XXH32(start + 16, 36, 0)}, 4);
    fill(self, start, sizeof start);
    assert_int_equal(pwrite(self->file, stored, stored_size, sizeof start), stored_size);
}

static void forged_entries_and_bombs_are_refused(void **state) {
    scratch *self = *state;
    enum {
        BOMB = 16 << 20
    };
    static uint8_t packed[4096];
    void *zeros = calloc(BOMB, 1);
    size_t size = ZSTD_compress(packed, sizeof packed, zeros, BOMB, 1);
    free(zeros);
    assert_false(ZSTD_isError(size));
    const struct {
        uint32_t kind;
        uint64_t claimed;
        const char *message;
    } cases[] = {
        {1, BOMB, "past the limit"},
        {1, UINT64_MAX, "past the limit"},
        {1, 100, "does not unpack to its 100 bytes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        forge(self, cases[i].kind, cases[i].claimed, packed, size);
        assert_false(read_through(self));
        assert_non_null(strstr(self->error.message, cases[i].message));
    }
    size = ZSTD_compress(packed, sizeof packed, "four", 4, 1);
    for (uint32_t kind = 1; kind <= 9; kind += kind == 3 ? 6 : 1) {
        forge(self, kind, 4, packed, size);
        assert_false(read_through(self));
    }
    forge(self, 1, 4, "not zstd", 8);
    assert_false(read_through(self));
    assert_int_equal(self->error.code, DIO_BAD_FILE);
}

static void what_packs_like_a_bomb_is_still_recorded_so_that_it_opens(void **state) {
    scratch *self = *state;
    dio_target *target = open_lazily(8, 8);
    assert_ok(dio_record_start(target, self->path, &self->error), self->error);
    dio_texture_data black = {.width = 2048, .height = 2048, .byte_count = 2048 * 2048 * 4};
    black.bytes = calloc(black.byte_count, 1);
    dio_batch *batch = dio_batch_new(target);
    dio_add_texture(batch, &black);
    submit(target, batch);
    free((void *)black.bytes);
    dio_close(target);
    assert_ok(read_through(self), self->error);
    assert_int_equal(self->batch_count, 2);
    assert_true(lseek(self->file, 0, SEEK_END) < black.byte_count / 64);
}

static void a_file_that_cannot_be_written_fails_the_open(void **state) {
    scratch *self = *state;
    dio_options options = {.start = DIO_START_ON_DEMAND, .record = "/dev/full"};
    assert_null(dio_open(&options, &self->error));
    assert_string_equal(self->error.message, "/dev/full: No space left on device");
}

// version1.dio was recorded from version1.jsonl by the first release. Never make it again: it
// stands for the recordings that users have. The view is 8 m by 4 m.
static void the_version_1_recording_still_draws_its_picture(void **state) {
    scratch *self = *state;
    dio_target *target = open_lazily(8, 8);
    dio_frame frame;
    assert_ok(
        dio_load_recording(target, TESTS_FOLDER "/recording/version1.dio", NULL, &self->error),
        self->error);
    assert_ok(dio_capture(target, &(dio_capture_options){.samples = 1}, &frame, &self->error),
              self->error);
    assert_int_equal(frame.color.width, 64);
    assert_int_equal(frame.color.height, 32);
    const uint8_t (*pixels)[64][4] = frame.color.pixels;
    const struct {
        int x, y;
        uint8_t color[4];
    } expected[] = {
        {12, 16, {255, 0, 0, 255}},  // The two halves of the square that was moved,
        {20, 16, {0, 255, 0, 255}},  //
        {32, 16, {0, 0, 51, 255}},   // the background where one was removed,
        {48, 8, {255, 255, 0, 255}}, // the one that the clip has carried half way,
        {45, 24, {255, 0, 0, 255}},  // and the one that was moved among many.
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        assert_memory_equal(pixels[expected[i].y][expected[i].x], expected[i].color, 4);
    }
    dio_frame_free(&frame);

    dio_target *source = open_lazily(8, 8);
    assert_ok(
        dio_load_recording(source, TESTS_FOLDER "/recording/version1.jsonl", NULL, &self->error),
        self->error);
    assert_same_scenes(source, target);
    dio_close(source);
    dio_close(target);
}

// The same for a plan, whose shader mixes HLSL's names with GLSL's.
static void the_version_1_recording_of_a_plan_still_draws_its_picture(void **state) {
    scratch *self = *state;
    dio_target *target = open_lazily(8, 8);
    dio_frame frame;
    assert_ok(
        dio_load_recording(target, TESTS_FOLDER "/recording/version1_plan.dio", NULL, &self->error),
        self->error);
    assert_ok(dio_capture(target, NULL, &frame, &self->error), self->error);
    // Red is the background's, green half way from 0.2 to 0.6, and blue the pass's parameter.
    assert_memory_equal(frame.color.pixels, ((uint8_t[]){255, 102, 51, 255}), 4);
    dio_frame_free(&frame);
    dio_close(target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_begun_late_holds_the_scene_and_only_what_was_applied),
        cmocka_unit_test(cut_anywhere_it_plays_every_batch_that_was_submitted_by_then),
        cmocka_unit_test(any_changed_byte_is_an_error),
        cmocka_unit_test(forged_entries_and_bombs_are_refused),
        cmocka_unit_test(what_packs_like_a_bomb_is_still_recorded_so_that_it_opens),
        cmocka_unit_test(a_file_that_cannot_be_written_fails_the_open),
        cmocka_unit_test(the_version_1_recording_still_draws_its_picture),
        cmocka_unit_test(the_version_1_recording_of_a_plan_still_draws_its_picture),
    };
    return cmocka_run_group_tests(tests, make_scratch, free_scratch);
}
