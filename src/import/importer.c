#include "import/importer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/file.h"
#include "base/text.h"
#include "image/image.h"

bool importer_spend(importer *job, uint64_t count, uint64_t size) {
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > job->allowance) {
        return FAIL(job->error, DIO_PAST_LIMIT,
                    "the model would unpack to more than %d times the size of its files",
                    LIMIT_MODEL_EXPANSION);
    }
    job->allowance -= bytes;
    return true;
}

void *importer_allocate(importer *job, arena *memory, uint64_t count, size_t size) {
    if (!importer_spend(job, count, size)) {
        return NULL;
    }
    void *bytes = arena_alloc(memory, count, size);
    return bytes || FAIL_MEMORY(job->error) ? bytes : NULL;
}

// A file earns its allowance only the first time that it is read.
static bool account_for_file(importer *job, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return true; // Reading it will say why.
    }
    uint64_t identity = file_identity(&status);
    if (id_map_get(&job->files_read, identity) != ID_MAP_ABSENT) {
        return importer_spend(job, (uint64_t)status.st_size, 1);
    }
    job->allowance += (uint64_t)status.st_size * LIMIT_MODEL_EXPANSION;
    return id_map_put(&job->files_read, identity, 0) || FAIL_MEMORY(job->error);
}

const void *importer_read_path(importer *job, const char *path) {
    return account_for_file(job, path) ? file_read(path, job->error) : NULL;
}

const void *importer_read_file(importer *job, const char *reference) {
    char path[PATH_MAX];
    return folder_resolve(&job->folder, reference, path, job->error) ? importer_read_path(job, path)
                                                                     : NULL;
}

void importer_warn(const importer *job, const char *format, ...) {
    char message[600];
    va_list arguments;
    va_start(arguments, format);
    text_print(message, sizeof message, format, arguments);
    va_end(arguments);
    log_warning(&job->options.log, "%s: %s", job->name, message);
}

uint64_t importer_add_resource(importer *job, opcode code, const void *record) {
    uint64_t id = batch_new_ids(job->batch, 1);
    batch_add(job->batch, code, id, record);
    bool added = batch_is_sound(job->batch, job->error) &&
                 (ARRAY_PUSH(job->handles, id) || FAIL_MEMORY(job->error));
    job->model->texture_count += added && code == OP_SET_TEXTURE;
    job->model->material_count += added && code == OP_SET_MATERIAL;
    job->model->mesh_count += added && code == OP_SET_MESH;
    return added ? id : 0;
}

dio_texture importer_add_image(importer *job, const void *bytes, size_t size, const char *name) {
    dio_image header;
    // A flat picture of any size packs into next to nothing. A byte for each texel lets many of
    // those through, but not gigabytes from a tiny file.
    if (!image_probe(bytes, size, &header, job->error) ||
        !importer_spend(job, size + (uint64_t)header.width * header.height, 1)) {
        return (dio_texture){0};
    }
    char full_name[512];
    snprintf(full_name, sizeof full_name, "%.300s: %.200s", job->name, name);
    text_make_printable(full_name);
    dio_texture_data texture = {.format = DIO_TEXTURE_FORMAT_FILE,
                                .byte_count = (uint32_t)size,
                                .bytes = bytes,
                                .name = full_name};
    return (dio_texture){importer_add_resource(job, OP_SET_TEXTURE, &texture)};
}

void *importer_keep(importer *job, const void *items, size_t count, size_t size) {
    void *copy = importer_allocate(job, job->description, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

const char *importer_keep_name(importer *job, const char *name) {
    if (!name || !*name) {
        return "";
    }
    size_t length = strnlen(name, LIMIT_NAME_BYTES - 1);
    char *copy = importer_allocate(job, job->description, length + 1, 1);
    if (copy) {
        text_make_printable(memcpy(copy, name, length));
    }
    return copy;
}

bool importer_choose(importer *job, const char *kind, const char *wanted, const char *const *names,
                     size_t stride, uint32_t count, uint32_t *chosen) {
    char list[300] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = *(const char *const *)((const char *)names + i * stride);
        if (strcmp(name, wanted) == 0) {
            *chosen = i;
            return true;
        }
        if (length < sizeof list) {
            length += (size_t)snprintf(list + length, sizeof list - length, "%s%u \"%s\"",
                                       i > 0 ? ", " : "", i, name);
        }
    }
    char *end = NULL;
    unsigned long index = strtoul(wanted, &end, 10);
    if (end != wanted && *end == 0 && index < count) {
        *chosen = (uint32_t)index;
        return true;
    }
    return FAIL(job->error, DIO_BAD_ARGUMENT, "there is no %s \"%.80s\"; the file has %s%s", kind,
                wanted, list, length < sizeof list ? "" : "...");
}

dio_key importer_add_node(importer *job, const char *name, dio_key key, dio_instance instance) {
    uint32_t next_label = job->options.first_label + (uint32_t)job->nodes.count;
    instance.parent = instance.parent ? instance.parent : job->base;
    instance.label = instance.label ? instance.label : next_label;
    dio_model_node node = {importer_keep_name(job, name), key ? key : batch_new_ids(job->batch, 1),
                           instance.label};
    batch_add(job->batch, OP_SET_INSTANCE, node.key, &instance);
    bool added = node.name && importer_spend(job, 1, sizeof instance) &&
                 batch_is_sound(job->batch, job->error) &&
                 (ARRAY_PUSH(job->nodes, node) || FAIL_MEMORY(job->error));
    return added ? node.key : 0;
}

dio_camera *importer_add_only_camera(importer *job, const char *name) {
    dio_model_camera *only = IMPORTER_NEW(job, job->description, dio_model_camera, 1);
    if (!only) {
        return NULL;
    }
    *only = (dio_model_camera){name, camera_defaults};
    only->camera.parent = job->base;
    job->model->cameras = only;
    job->model->camera_count = 1;
    return &only->camera;
}
