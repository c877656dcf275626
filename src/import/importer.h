// What every format's reader is given, and the services that they share. A reader writes into
// `batch` and fills in `model`. Its messages name the place in the file; dio_import puts the file's
// name before them, releases the handles and plays the clips.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/id_map.h"
#include "base/reader.h"
#include "diorama/model.h"
#include "import/folder.h"
#include "stream/batch.h"

typedef struct importer {
    const char *name; // The path, or what messages call a model that has none.
    const uint8_t *bytes;
    size_t size;
    dio_load_options options;
    model_folder folder;
    dio_error *error; // Never NULL.

    dio_batch *batch;
    dio_key base;          // The parent of the file's top nodes. It turns the file's up to +Y.
    dio_model *model;      // Its `root` is set already.
    arena *description;    // Memory that lives as long as `model`.
    dio_model_clip *clips; // The same as the model's, which the reader allocates.
    bool clips_are_alternatives; // They make no sense mixed, so "all" plays the first.

    ARRAY(dio_model_node) nodes; // See importer_add_node.
    ARRAY(uint64_t) handles;
    id_map files_read;
    struct game_files *game; // See game/files.h.
    uint64_t allowance;      // See importer_spend.
} importer;

static inline reader importer_input(const importer *job) {
    return reader_of(job->bytes, job->size);
}

// Whether a file starts with the characters that mark its format.
static inline bool has_signature(reader file, const char *signature) {
    const uint8_t *start = read_bytes(&file, strlen(signature));
    return start && memcmp(start, signature, strlen(signature)) == 0;
}

// Accounts for `count` things of `size` bytes that are about to be made or visited. Each byte that
// is read earns LIMIT_MODEL_EXPANSION, so a file cannot ask for work out of proportion to its size,
// whether by claiming a huge count or by naming one thing many times.
bool importer_spend(importer *job, uint64_t count, uint64_t size);

// Zeroed memory from the arena, which is accounted for. On failure the error is set.
void *importer_allocate(importer *job, arena *memory, uint64_t count, size_t size);
#define IMPORTER_NEW(job, memory, type, count)                                                     \
    ((type *)importer_allocate(job, memory, count, sizeof(type)))

// Another file that the model names, as a blob, if folder.h's rule lets it be read.
const void *importer_read_file(importer *job, const char *reference);

// The same for a real path that folder_resolve has given.
const void *importer_read_path(importer *job, const char *path);

// Tells the user of something that does not stop the import. The file's name is put before it.
__attribute__((format(printf, 2, 3))) void importer_warn(const importer *job, const char *format,
                                                         ...);

// Adds a texture, material, mesh or the like, counts it in the model, and gives its handle, or zero
// on failure.
uint64_t importer_add_resource(importer *job, opcode code, const void *record);

// Adds an image file as a texture. It fails, giving zero, if the image's header is not sound.
dio_texture importer_add_image(importer *job, const void *bytes, size_t size, const char *name);

// Adds an instance as the model's next node, and gives its key, or zero on failure. Where they are
// zero, it gets a new key, the job's base as its parent, and the next label. A reader that does not
// add its nodes this way lists them in the model itself.
dio_key importer_add_node(importer *job, const char *name, dio_key key, dio_instance instance);

// Gives the model one camera, at its defaults, for the caller to aim. NULL on failure.
dio_camera *importer_add_only_camera(importer *job, const char *name);

// A copy that lives as long as the model. NULL on failure.
void *importer_keep(importer *job, const void *items, size_t count, size_t size);

// A printable copy that lives as long as the model. NULL gives an empty name. NULL on failure.
const char *importer_keep_name(importer *job, const char *name);

// Finds the user's choice, which is a name or an index, among `count` names that lie `stride` bytes
// apart. The message for an unknown one lists them; `kind` is a word such as "animation".
bool importer_choose(importer *job, const char *kind, const char *wanted, const char *const *names,
                     size_t stride, uint32_t count, uint32_t *chosen);
