// A model, with its other files in a folder that is made for the purpose.
#include <fcntl.h>
#include <libdeflate.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/os/file.h"
#include "checks.h"
#include "diorama/diorama.h"
#include "stand_ins.h"
#include "targets.h"

enum {
    MOST_FILES = 12,
    NAME_BYTES = 64,
    PATH_BYTES = 128,
};

typedef struct given_file {
    char name[NAME_BYTES];
    const uint8_t *bytes;
    size_t size;
    char value[NAME_BYTES]; // Its start, as an option's text.
    char path[PATH_BYTES];
} given_file;

typedef struct bundle {
    given_file files[MOST_FILES];
    size_t count;
    char folder[32]; // Under /dev/null until there is a file to put in it.
    bool has_folder;
} bundle;

static void add_file(bundle *all, const uint8_t *bytes, size_t size) {
    given_file *file = &all->files[all->count++];
    const uint8_t *line_end = memchr(bytes, '\n', size);
    size_t length = line_end ? (size_t)(line_end - bytes) : size;
    memcpy(file->name, bytes, MIN(length, NAME_BYTES - 1));
    for (char *slash; (slash = strchr(file->name, '/'));) {
        *slash = '_';
    }
    file->bytes = bytes + length + (length < size);
    file->size = size - (size_t)(file->bytes - bytes);
    memcpy(file->value, file->bytes, MIN(file->size, NAME_BYTES - 1));
}

static void split(bundle *all, const uint8_t *bytes, size_t size) {
    const uint8_t *end = bytes + size;
    for (const uint8_t *next = bytes; next && all->count < MOST_FILES;) {
        const uint8_t *found = memmem(next, (size_t)(end - next), FILE_BREAK, strlen(FILE_BREAK));
        add_file(all, next, (size_t)((found ? found : end) - next));
        next = found ? found + strlen(FILE_BREAK) : NULL;
    }
}

static void write_file(bundle *all, given_file *file) {
    if (!all->has_folder) {
        strcpy(all->folder, "/dev/shm/diorama-fuzz-XXXXXX"); // A disk would set the pace.
        all->has_folder = mkdtemp(all->folder);
        REQUIRE(all->has_folder);
    }
    snprintf(file->path, sizeof file->path, "%s/%s", all->folder, file->name);
    int out = open(file->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (out >= 0) {
        REQUIRE(write(out, file->bytes, file->size) == (ssize_t)file->size);
        close(out);
    }
}

static void take_other_file(bundle *all, given_file *file, dio_load_options *options) {
    const struct {
        const char *name;
        const char **text;
    } choices[] = {{"--variant", &options->variant},
                   {"--animation", &options->animation},
                   {"--map", &options->map},
                   {"--flame", &options->flame}};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        *choices[i].text = strcmp(file->name, choices[i].name) ? *choices[i].text : file->value;
    }
    options->keep_handles |= strcmp(file->name, "--keep-handles") == 0;
    standing_in.has_compiler |= strcmp(file->name, "--compile") == 0;
    if (strncmp(file->name, "--", 2) != 0) {
        write_file(all, file);
        options->palette = strcmp(file->name, "palettes.xml") ? options->palette : file->path;
    }
}

// A copy that ends where the file does. Random changes would never get through gzip, so the
// contents of an SPZ file are given bare, and wrapped here.
static void *copy_model(const given_file *file, size_t *size) {
    *size = file->size;
    if (!path_has_extension(file->name, ".spz") || *size <= 4 ||
        memcmp(file->bytes, "NGSP", 4) != 0) {
        void *copy = malloc(MAX(*size, 1));
        return copy ? memcpy(copy, file->bytes, *size) : NULL;
    }
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(0);
    size_t room = libdeflate_gzip_compress_bound(NULL, *size);
    void *packed = packer ? malloc(room) : NULL;
    *size = packed ? libdeflate_gzip_compress(packer, file->bytes, *size, packed, room) : 0;
    libdeflate_free_compressor(packer);
    return packed;
}

static void import(const char *path, const dio_load_options *options) {
    dio_error error = {0};
    dio_batch *batch = batch_new(NULL);
    scene *state = scene_new();
    dio_model *model = dio_import(batch, path, options, &error);
    if (accepted(model, &error)) {
        if (model->doom) {
            dio_doom_update(model->doom, batch);
        }
        dio_tick(batch, 0.3);
        try_batch(state, batch);
    }
    dio_model_free(model);
    dio_batch_free(batch);
    scene_free(state);
}

void run_model(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return;
    }
    bundle all = {.folder = "/dev/null"};
    dio_load_options options = {.log = {require_printable}};
    split(&all, bytes, size);
    for (size_t i = 1; i < all.count; i++) {
        take_other_file(&all, &all.files[i], &options);
    }
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", all.folder, all.files[0].name);
    void *copy = copy_model(&all.files[0], &options.size);
    if (copy) {
        options.bytes = copy;
        import(path, &options);
    }
    free(copy);
    standing_in.has_compiler = false;
    for (size_t i = 1; all.has_folder && i < all.count; i++) {
        unlink(all.files[i].path);
    }
    REQUIRE(!all.has_folder || rmdir(all.folder) == 0);
}

void run_converted_model(const uint8_t *bytes, size_t size) {
    standing_in.has_converter = true;
    run_model(bytes, size);
    standing_in.has_converter = false;
}
