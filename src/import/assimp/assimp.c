#include "import/assimp/assimp.h"

#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/companion.h"
#include "base/os/file.h"
#include "base/os/process.h"
#include "base/text.h"
#include "import/assimp/protocol.h"
#include "import/gltf/gltf.h"

static bool start_converter(importer *job, process *child) {
    char program[PATH_MAX];
    if (!companion_find(CONVERTER_FILE, program)) {
        return FAIL(job->error, DIO_UNSUPPORTED,
                    "this is not glTF, and other formats need the assimp library, which this "
                    "diorama was built without");
    }
    char size[24];
    snprintf(size, sizeof size, "%zu", job->size);
    const char *arguments[ARGUMENT_COUNT + 1] = {
        program,
        [ARGUMENT_NAME] = path_last_name(job->name),
        [ARGUMENT_SIZE] = size,
        [ARGUMENT_OWN_FOLDER] = job->folder.own,
        [ARGUMENT_ALLOWED_FOLDER] = job->folder.allowed,
        [ARGUMENT_AXES] = job->options.up_axis == DIO_UP_AUTO ? "upright" : "unchanged",
    };
    return process_start(child, arguments, job->error);
}

// Ends a converter that stopped in the middle of its answer, and says why it did.
static void explain_silence(importer *job, process *child, double deadline) {
    if (clock_seconds() >= deadline) {
        error_set(job->error, DIO_PAST_LIMIT, "reading it took longer than the limit of %u seconds",
                  (unsigned)converter_seconds(job->size));
        return;
    }
    dio_error cause = {.message = "it gave no answer"};
    process_finish(child, &cause);
    error_set(job->error, DIO_BAD_FILE, "assimp could not read it, so it is probably damaged: %s",
              cause.message);
}

// The bytes of the next reply as a blob, with a zero after them. NULL on failure.
static char *receive(importer *job, process *child, double deadline, reply_header *header) {
    if (!process_read(child, header, sizeof *header, deadline)) {
        explain_silence(job, child, deadline);
        return NULL;
    }
    if (!importer_spend(job, header->size, 1)) {
        return NULL;
    }
    char *bytes = blob_new((size_t)header->size + 1);
    if (!bytes) {
        (void)FAIL_MEMORY(job->error);
        return NULL;
    }
    if (!process_read(child, bytes, header->size, deadline)) {
        explain_silence(job, child, deadline);
        blob_release(bytes);
        return NULL;
    }
    bytes[header->size] = 0;
    return bytes;
}

static const char *convert(importer *job, process *child, size_t *size) {
    double deadline = clock_seconds() + (double)converter_seconds(job->size);
    (void)process_write(child, job->bytes, job->size); // If it has gone, reading finds out why.
    for (;;) {
        reply_header header;
        const char *bytes = receive(job, child, deadline, &header);
        if (!bytes || header.kind == REPLY_MODEL) {
            *size = bytes ? header.size : 0;
            return bytes;
        }
        if (header.kind == REPLY_WARNING) {
            importer_warn(job, "%s", bytes);
        } else {
            error_set(job->error, (dio_code)header.code, "%s", bytes);
        }
        blob_release(bytes);
        if (header.kind != REPLY_WARNING) {
            return NULL;
        }
    }
}

// A format goes by its extension in capitals.
static bool name_format(importer *job) {
    const char *dot = strrchr(path_last_name(job->name), '.');
    char name[16];
    snprintf(name, sizeof name, "%s", dot && dot[1] ? dot + 1 : "mesh");
    for (char *letter = name; dot && *letter; letter++) {
        *letter = text_upper(*letter);
    }
    job->model->format =
        path_has_extension(job->name, ".dae") ? "COLLADA" : importer_keep_name(job, name);
    return job->model->format != NULL;
}

bool assimp_import(importer *job) {
    process child;
    if (!start_converter(job, &child)) {
        return false;
    }
    size_t size = 0;
    const char *converted = convert(job, &child, &size);
    process_kill(&child);
    if (!converted) {
        return false;
    }
    job->bytes = (const uint8_t *)converted;
    job->size = size;
    job->allowance += 8 * (uint64_t)size; // It is read once, and its arrays are not compressed.
    bool read = gltf_import(job) && name_format(job);
    job->bytes = NULL;
    blob_release(converted);
    return read;
}
