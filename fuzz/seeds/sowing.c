#include "sowing.h"

#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "diorama/diorama.h"

void put_text(seed *input, const char *text) {
    for (; *text; text++) {
        QUAKE_PUT(input, char, *text == '\'' ? '"' : *text);
    }
}

void put_contents(seed *input, const char *path) {
    const void *file = file_read(path, NULL);
    assert_non_null(file);
    quake_put(input, file, blob_size(file));
    blob_release(file);
}

void start_file(seed *input, const char *name) {
    put_text(input, input->count > 0 ? FILE_BREAK : "");
    put_text(input, name);
    put_text(input, "\n");
}

void put_file(seed *input, const char *name, seed contents) {
    start_file(input, name);
    quake_put(input, contents.at, contents.count);
    ARRAY_FREE(contents);
}

void put_text_file(seed *input, const char *name, const char *text) {
    start_file(input, name);
    put_text(input, text);
}

seed image_file(const char *extension) {
    float values[6 * 5 * 4];
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i] = (float)(i % 23) / 7;
    }
    dio_image image = {6, 5, 4, strcmp(extension, ".exr") ? DIO_SAMPLE_U8 : DIO_SAMPLE_F32, values};
    size_t size = 0;
    void *bytes = dio_image_encode(&image, extension, &size, NULL);
    seed file = {0};
    quake_put(&file, bytes, bytes ? size : 0);
    dio_free(bytes);
    return file;
}

void sow(sowing to, const char *target, seed input) {
    assert_non_null(fuzz_target_named(target));
    if (input.count > 0) {
        to.visit(to.context, fuzz_target_named(target), input.at, input.count);
    }
    ARRAY_FREE(input);
}

void sow_text(sowing to, const char *target, char kind, const char *text) {
    seed input = {0};
    QUAKE_PUT(&input, char, kind);
    put_text(&input, text);
    sow(to, target, input);
}

static void sow_and_free(sowing to, const char *target, void *bytes, const size_t *size) {
    assert_non_null(bytes);
    to.visit(to.context, fuzz_target_named(target), bytes, *size);
    dio_free(bytes);
}

void sow_batch(sowing to, dio_batch *batch) {
    size_t size = 0;
    sow_and_free(to, "json", dio_batch_to_json(batch, &size, NULL), &size);
    sow_and_free(to, "stream", dio_batch_encode(batch, &size, NULL), &size);
    dio_batch_free(batch);
}

static void ignore_warning(void *user, const char *message) {
    (void)user, (void)message;
}

void sow_with_scene(sowing to, const char *target, const char *name, seed contents) {
    char path[64];
    snprintf(path, sizeof path, "/dev/null/%s", name);
    dio_batch *batch = batch_new(NULL);
    dio_load_options options = {contents.at, contents.count, .log = {ignore_warning}};
    dio_model_free(dio_import(batch, path, &options, NULL));
    sow_batch(to, batch);
    seed input = {0};
    put_file(&input, name, contents);
    sow(to, target, input);
}
