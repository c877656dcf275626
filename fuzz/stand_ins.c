#include "stand_ins.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/process.h"
#include "checks.h"
#include "diorama/diorama.h"
#include "import/importer.h"
#include "shader/review.h"
#include "target/host/serving.h"

stand_ins standing_in;

// NOLINTBEGIN(*-reserved-identifier, cert-dcl*, *-identifier-naming)
#define STAND_IN(type, name, ...)                                                                  \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

STAND_IN(void *, renderer_new, const dio_options *options, void *workers, dio_error *error) {
    (void)options, (void)workers;
    error_set(error, DIO_NO_DEVICE, "nothing is drawn here");
    return NULL;
}

// With no compiler the text is reviewed as if it had no macros, and gives an empty program.
STAND_IN(const shader_program *, shader_compile, shader_compiler **compiler,
         const shader_source *source, dio_error *error) {
    if (standing_in.has_compiler) {
        return __real_shader_compile(compiler, source, error);
    }
    shader_review review;
    char *text = strdup(source->text);
    bool sound = (text || FAIL_MEMORY(error)) && shader_review_text(text, source, &review, error);
    free(text);
    shader_program *program = sound ? blob_new(sizeof *program) : NULL;
    if (program) {
        *program = (shader_program){source->kind, review.reads_time};
    } else if (sound) {
        (void)FAIL_MEMORY(error);
    }
    return program;
}

// ---- Files

STAND_IN(const void *, cache_read, const char *kind, uint64_t key) {
    (void)kind, (void)key;
    return NULL;
}

STAND_IN(void, cache_write, const char *kind, uint64_t key, const void *bytes, size_t size) {
    (void)kind, (void)key, (void)bytes, (void)size;
}

STAND_IN(bool, assimp_import, importer *job) {
    return standing_in.has_converter
               ? __real_assimp_import(job)
               : FAIL(job->error, DIO_UNSUPPORTED, "no reader of ours knows this format");
}

// What lies outside the model's folder is not even looked for.
STAND_IN(bool, folder_resolve, const model_folder *folder, const char *reference,
         char path[PATH_MAX], dio_error *error) {
    bool could_leave =
        strchr("/\\", *reference) || strstr(reference, "..") || strcasestr(reference, "file:");
    return could_leave ? FAIL(error, DIO_IO, "%s was not found", reference)
                       : __real_folder_resolve(folder, reference, path, error);
}

STAND_IN(dio_model *, dio_load, dio_target *target, const char *path,
         const dio_load_options *options, dio_error *error) {
    static const char nodes[] = "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                                "\"nodes\":[{\"name\":\"only\"}]}";
    (void)path;
    dio_load_options chosen = *options;
    chosen.bytes = nodes;
    chosen.size = strlen(nodes);
    return __real_dio_load(target, "/dev/null/a.gltf", &chosen, error);
}

// ---- Hosts

// The flags are read, as they would have been.
STAND_IN(dio_target *, dio_open, const dio_options *options, dio_error *error) {
    dio_options chosen = *options;
    if (chosen.window || chosen.terminal || chosen.serve || chosen.record) {
        error_set(error, DIO_UNSUPPORTED, "nothing is shown, served or recorded here");
        return NULL;
    }
    chosen.threads = chosen.threads <= LIMIT_THREADS ? 1 : chosen.threads;
    return __real_dio_open(&chosen, error);
}

STAND_IN(bool, dio_submit, dio_target *target, dio_batch *batch, dio_error *error) {
    if (batch && is_bulky(batch)) {
        dio_batch_free(batch);
        return FAIL_MEMORY(error);
    }
    return __real_dio_submit(target, batch, error);
}

STAND_IN(bool, streams_take, standard_streams *streams, dio_error *error) {
    (void)error;
    *streams = (standard_streams){standing_in.input, standing_in.output};
    return true;
}

STAND_IN(void, streams_end_watch, standard_streams *streams) {
    (void)streams;
}

STAND_IN(bool, process_start, process *child, const char *const arguments[], dio_error *error) {
    if (!standing_in.host) {
        return __real_process_start(child, arguments, error);
    }
    *child = (process){.id = getpid(), .channel = standing_in.host};
    return true;
}

STAND_IN(bool, process_finish, process *child, dio_error *error) {
    return standing_in.host || __real_process_finish(child, error);
}

STAND_IN(int, kill, pid_t id, int signal) {
    return standing_in.host ? 0 : __real_kill(id, signal);
}
// NOLINTEND(*-reserved-identifier, cert-dcl*, *-identifier-naming)
