#include "targets.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/file.h"
#include "diorama/diorama.h"
#include "image/image.h"
#include "import/importer.h"
#include "present/terminal/input.h"
#include "scene/scene.h"
#include "target/host/answers.h"
#include "target/recording/format.h"
#include "target/recording/script.h"
#include "target/recording/unpacker.h"

#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);          \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

enum {
    MOST_PIXELS = 1 << 20, // Larger pictures run the same code, for longer.
};

// The linker puts these in place of the ways out of our own code.
// NOLINTBEGIN(*-reserved-identifier, cert-dcl*, *-identifier-naming)
bool __wrap_assimp_import(importer *job);
bool __wrap_assimp_import(importer *job) {
    return FAIL(job->error, DIO_UNSUPPORTED, "no reader of ours knows this format");
}

void *__wrap_renderer_new(const dio_options *options, void *workers, dio_error *error);
void *__wrap_renderer_new(const dio_options *options, void *workers, dio_error *error) {
    (void)options, (void)workers;
    error_set(error, DIO_NO_DEVICE, "nothing is drawn here");
    return NULL;
}

const void *__wrap_shader_compile(void *compiler, const void *source, dio_error *error);
const void *__wrap_shader_compile(void *compiler, const void *source, dio_error *error) {
    (void)compiler, (void)source;
    error_set(error, DIO_UNSUPPORTED, "nothing is compiled here");
    return NULL;
}
// NOLINTEND(*-reserved-identifier, cert-dcl*, *-identifier-naming)

static void require_printable(void *user, const char *message) {
    (void)user;
    REQUIRE(*message);
    for (const unsigned char *letter = (const unsigned char *)message; *letter; letter++) {
        REQUIRE(*letter >= ' ' && *letter != 0x7F);
    }
}

// A refusal must have a code, and a message that is safe to show.
static bool accepted(bool done, const dio_error *error) {
    if (!done) {
        REQUIRE(error->code != DIO_OK);
        require_printable(NULL, error->message);
    }
    return done;
}

static void visit_nothing(void *context, dvec3 corner) {
    (void)context, (void)corner;
}

static void apply(scene *state, const dio_batch *batch) {
    dio_error error = {0};
    if (state && batch && accepted(scene_apply(state, batch, &error), &error) &&
        scene_evaluate(state)) {
        scene_visit_extent(state, visit_nothing, NULL);
    }
}

// Whatever a scene has accepted, its snapshot must be accepted too, by way of its bytes.
static void check_and_free(scene *state) {
    dio_batch *snapshot = batch_new(NULL);
    dio_batch *decoded = batch_new(NULL);
    scene *copy = scene_new();
    if (state && snapshot && decoded && copy) {
        scene_snapshot(state, snapshot);
        dio_error error = {0};
        size_t size = 0;
        void *bytes = dio_batch_encode(snapshot, &size, &error);
        if (!bytes || !dio_batch_decode(decoded, bytes, size, &error) ||
            !scene_apply(copy, decoded, &error)) {
            REQUIRE(error.code == DIO_OUT_OF_MEMORY || !fputs(error.message, stderr));
        }
        dio_free(bytes);
    }
    dio_batch_free(snapshot);
    dio_batch_free(decoded);
    scene_free(copy);
    scene_free(state);
}

// The operations go in together and then one by one, so that a bad one does not hide the rest.
static void run_stream(const uint8_t *bytes, size_t size) {
    dio_error error = {0};
    dio_batch *batch = batch_new(NULL);
    scene *state = scene_new();
    if (accepted(dio_batch_decode(batch, bytes, size, &error), &error)) {
        dio_free(dio_batch_to_json(batch, NULL, NULL));
        apply(state, batch);
        size_t count = 0;
        const operation *operations = batch_operations(batch, &count);
        for (const operation *each = operations; count > 0; each++, count--) {
            dio_batch *single = batch_new(NULL);
            batch_add(single, each->code, each->id, each->record);
            apply(state, single);
            dio_batch_free(single);
        }
    }
    dio_batch_free(batch);
    check_and_free(state);
}

static void run_json(const uint8_t *bytes, size_t size) {
    script lines = {.file = fmemopen((void *)bytes, size, "r")};
    scene *state = scene_new();
    while (lines.file && !lines.ended) {
        dio_error error = {0};
        dio_step step = {0};
        if (accepted(script_next(&lines, NULL, &step, &error), &error)) {
            apply(state, step.batch);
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

static void run_recording(const uint8_t *bytes, size_t size) {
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
        apply(state, more ? step.batch : NULL);
        dio_batch_free(step.batch);
    }
    fclose(input.file);
    unpacker_free(&input);
    free(mended);
    check_and_free(state);
}

// What an open host is sent.
static void run_host(const uint8_t *bytes, size_t size) {
    int input = memfd_create("packets", MFD_CLOEXEC);
    int output = open("/dev/null", O_WRONLY | O_CLOEXEC);
    REQUIRE(input >= 0 && output >= 0 && pwrite(input, bytes, size, 0) == (ssize_t)size);
    dio_target *target = dio_open(&(dio_options){.threads = 1, .start = DIO_START_ON_DEMAND}, NULL);
    channel ends;
    channel_init(&ends, input, output);
    dio_error error = {0};
    packet request;
    while (target && accepted(channel_receive(&ends, &request, &error), &error) &&
           request.header.kind) {
        if (request.header.kind == PACKET_SUBMIT) {
            dio_batch *batch = dio_batch_new(target);
            dio_batch_decode(batch, request.body, request.header.size, NULL);
            accepted(dio_submit(target, batch, &error), &error);
        } else {
            answer_request(&ends, target, &request);
        }
        packet_free(&request);
    }
    channel_free(&ends);
    dio_close(target);
    close(input);
    close(output);
}

static void require_whole_event(void *user, const dio_event *event) {
    (void)user;
    REQUIRE(event->kind != DIO_EVENT_NONE && memchr(event->text, 0, sizeof event->text));
}

static void run_terminal(const uint8_t *bytes, size_t size) {
    terminal_input input = {require_whole_event, .key_releases = size % 2, .mouse_scale = {8, 16}};
    sequence_reader reader = {0};
    for (size_t i = 0; i < size; i++) {
        sequence whole;
        if (sequence_read(&reader, bytes[i], &whole)) {
            input_take(&input, &whole);
        } else if (i + 1 == size && sequence_is_ambiguous(&reader)) {
            whole = sequence_settle(&reader);
            input_take(&input, &whole);
        }
    }
}

static void run_image(const uint8_t *bytes, size_t size) {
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

static const char *const extensions[] = {".glb", ".gltf",  ".wad",  ".pak", ".bsp",
                                         ".mdl", ".spr",   ".lmp",  ".ply", ".splat",
                                         ".spz", ".flame", ".plan", ".npy", ".field"};

int fuzz_model_byte(const char *path) {
    for (int i = 0; i < (int)COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return i;
        }
    }
    return -1;
}

static void run_model(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return;
    }
    char name[64]; // In no folder, so it has no other files.
    snprintf(name, sizeof name, "/dev/null/model%s", extensions[bytes[0] % COUNT_OF(extensions)]);
    dio_load_options options = {bytes + 1, size - 1, .log = {require_printable}};
    dio_error error = {0};
    dio_batch *batch = batch_new(NULL);
    scene *state = scene_new();
    dio_model *model = dio_import(batch, name, &options, &error);
    if (accepted(model, &error)) {
        dio_tick(batch, 0.3);
        apply(state, batch);
    }
    dio_model_free(model);
    dio_batch_free(batch);
    scene_free(state);
}

const fuzz_target fuzz_targets[] = {
    {"stream", run_stream}, {"json", run_json},         {"recording", run_recording},
    {"host", run_host},     {"terminal", run_terminal}, {"image", run_image},
    {"model", run_model},
};
const size_t fuzz_target_count = COUNT_OF(fuzz_targets);

const fuzz_target *fuzz_target_named(const char *name) {
    for (size_t i = 0; name && i < fuzz_target_count; i++) {
        if (strcmp(fuzz_targets[i].name, name) == 0) {
            return &fuzz_targets[i];
        }
    }
    return NULL;
}
