#include "source.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

#include "base/blob.h"
#include "base/os/file.h"
#include "base/reader.h"
#include "base/text.h"
#include "base/vector.h"
#include "import/splat/ply_table.h"
#include "reply.h"
#include "tidy.h"

typedef struct open_file {
    struct aiFile callbacks;
    reader input;
    const void *blob; // NULL for the model itself.
} open_file;

static reader *input_of(struct aiFile *file) {
    return &((open_file *)file)->input;
}

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
    count = size > 0 ? MIN(count, reader_left(input_of(file)) / size) : 0;
    if (count > 0) {
        memcpy(items, read_bytes(input_of(file), count * size), count * size);
    }
    return count;
}

static size_t tell(struct aiFile *file) {
    return input_of(file)->position;
}

static size_t measure(struct aiFile *file) {
    return input_of(file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    reader *input = input_of(file);
    size_t base = origin == aiOrigin_CUR ? input->position : 0;
    size_t position = offset + (origin == aiOrigin_END ? input->size : base);
    if (position > input->size) {
        return aiReturn_FAILURE;
    }
    input->position = position;
    return aiReturn_SUCCESS;
}

// Readers look for many files that need not exist, so of the missing ones only materials count.
static const void *read_other_file(model_source *source, const char *reference, size_t *size) {
    char path[PATH_MAX];
    dio_error error;
    budget_allow_opening(true);
    const void *blob = NULL;
    if (folder_resolve(&source->folder, reference, path, &error)) {
        budget_add_file(&source->resources, path);
        blob = file_read(path, &error);
    }
    budget_allow_opening(false);
    *size = blob_size(blob);
    if (blob && tidy_is_needed(path, reader_of(blob, *size))) {
        const void *untidy = blob;
        blob = tidy_text(reader_of(untidy, *size), size, &error);
        blob_release(untidy);
        (void)(blob || FAIL_AT(&error, "%s", reference));
    }
    if (!blob && source->refusal.code == DIO_OK &&
        (error.code != DIO_IO || path_has_extension(reference, ".mtl"))) {
        source->refusal = error;
    }
    return blob;
}

static struct aiFile *open_for_reading(struct aiFileIO *files, const char *reference,
                                       const char *mode) {
    model_source *source = (model_source *)files->UserData;
    bool is_model = strcmp(reference, source->name) == 0;
    size_t size = 0;
    const void *blob =
        is_model || mode[0] != 'r' ? NULL : read_other_file(source, reference, &size);
    if (!is_model && !blob) {
        return NULL;
    }
    open_file *file = MUST_NEW(open_file, 1);
    *file =
        (open_file){.callbacks = {.ReadProc = read_items,
                                  .TellProc = tell,
                                  .FileSizeProc = measure,
                                  .SeekProc = seek},
                    .input = blob ? reader_of(blob, size) : reader_of(source->bytes, source->size),
                    .blob = blob};
    return &file->callbacks;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
    (void)files;
    blob_release(((open_file *)file)->blob);
    free(file);
}

static _Noreturn void explain_failure(const model_source *source) {
    const char *cause = aiGetErrorString();
    if (source->refusal.code == DIO_BAD_FILE) {
        reply_failure(DIO_BAD_FILE, "%s", source->refusal.message);
    }
    if (strstr(cause, "No suitable reader")) {
        reply_failure(DIO_UNSUPPORTED, "this is not a kind of model that diorama reads, such as "
                                       "glTF, OBJ, STL, PLY, FBX or COLLADA");
    }
    if (strstr(cause, "bad_alloc")) {
        reply_out_of_memory();
    }
    reply_failure(DIO_BAD_FILE, "%s", *cause ? cause : "the file is damaged");
}

// assimp allocates what a PLY header claims, and makes up the rows that text lacks. The text has
// been tidied, so each row ends in a line feed.
static void check_ply_rows(const model_source *source) {
    ply_file table;
    if (!path_has_extension(source->name, ".ply") ||
        !ply_open(&table, source->bytes, source->size, NULL)) {
        return;
    }
    uint64_t left = table.is_text ? 0 : reader_left(&table.input);
    for (size_t i = table.input.position; table.is_text && i < source->size; i++) {
        left += table.input.bytes[i] == '\n';
    }
    for (const ply_element *each = table.elements; each < table.elements + table.element_count;
         each++) {
        uint64_t least = each->row_bytes + each->has_lists;
        least = table.is_text ? MIN(least, 1) : least;
        if (least > 0 && each->count > left / least) {
            reply_failure(DIO_BAD_FILE, "it is cut short: it cannot hold the %s rows of element %s",
                          text_of_count(each->count).text, each->name);
        }
        left -= each->count * least;
    }
}

const struct aiScene *source_read(model_source *source) {
    check_ply_rows(source);
    struct aiFileIO files = {open_for_reading, close_file, (char *)source};
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    unsigned steps = aiProcess_Triangulate | aiProcess_GenUVCoords | aiProcess_TransformUVCoords |
                     aiProcess_FlipUVs;
    budget_allow_opening(false);
    const struct aiScene *scene =
        aiImportFileExWithProperties(source->name, steps, &files, properties);
    budget_allow_opening(true);
    aiReleasePropertyStore(properties);
    if (!scene || !scene->mRootNode) {
        explain_failure(source);
    }
    if (source->refusal.code != DIO_OK) {
        reply_warning("%s; the model is drawn without it", source->refusal.message);
    }
    return scene;
}
