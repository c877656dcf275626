#include "import/models.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/os/file.h"
#include "diorama/image.h"
#include "scene/scene.h"

static void keep_warning(void *user, const char *message) {
    imported *result = user;
    result->warning_count++;
    snprintf(result->warning, sizeof result->warning, "%s", message);
}

int imported_new(void **state) {
    imported *result = calloc(1, sizeof *result);
    assert_non_null(result);
    *result = (imported){.options.log = {keep_warning, result}, .folder = "/tmp/diorama-XXXXXX"};
    *state = result;
    return mkdtemp(result->folder) == NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int imported_free(void **state) {
    imported *result = *state;
    int failed = nftw(result->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    dio_model_free(result->model);
    dio_batch_free(result->batch);
    free(result);
    return failed;
}

bool import_path(imported *result, const char *path) {
    dio_model_free(result->model);
    dio_batch_free(result->batch);
    result->warning_count = 0;
    result->batch = batch_new(NULL);
    result->model = dio_import(result->batch, path, &result->options, &result->error);
    if (result->model) {
        scene *world = scene_new();
        assert_ok(scene_apply(world, result->batch, &result->error), result->error);
        scene_free(world);
    }
    return result->model != NULL;
}

bool import_bytes(imported *result, const char *name, const void *bytes, size_t size) {
    result->options.bytes = bytes;
    result->options.size = size;
    bool loaded = import_path(result, name);
    result->options.bytes = NULL;
    return loaded;
}

bool import_gltf(imported *result, const char *members, const void *binary, size_t size) {
    char *text = NULL;
    int length = asprintf(&text,
                          "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],"
                          "'bufferViews':[{'buffer':0,'byteLength':%zu}],%s}",
                          size, size, members);
    assert_true(length > 0);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    char *bytes = NULL;
    size_t total = 0;
    FILE *file = open_memstream(&bytes, &total);
    uint32_t header[] = {0x46546C67, 2, (uint32_t)(28 + length + size), length, 0x4E4F534A};
    fwrite(header, sizeof header, 1, file);
    fputs(text, file);
    fwrite((uint32_t[]){(uint32_t)size, 0x004E4942}, 8, 1, file);
    fwrite(binary ? binary : "", 1, size, file);
    fclose(file);
    bool loaded = import_bytes(result, folder_path(result, "test.glb"), bytes, total);
    free(bytes);
    free(text);
    return loaded;
}

const char *folder_path(const imported *result, const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", result->folder, name);
    return path;
}

void folder_write(const imported *result, const char *name, const void *bytes, size_t size) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", result->folder, name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, 0700);
        *slash = '/';
    }
    dio_error error;
    assert_ok(file_write(path, bytes, size, &error), error);
}

void folder_write_text(const imported *result, const char *name, const char *text) {
    folder_write(result, name, text, strlen(text));
}

void folder_write_picture(const imported *result, const char *name) {
    dio_image image = {1, 1, 4, DIO_SAMPLE_U8, (uint8_t[]){255, 0, 0, 255}};
    dio_error error;
    size_t size = 0;
    void *bytes = dio_image_encode(&image, ".png", &size, &error);
    assert_ok(bytes, error);
    folder_write(result, name, bytes, size);
    dio_free(bytes);
}

const void *record_of(const imported *result, opcode code, uint64_t id) {
    size_t count = 0;
    const operation *operations = batch_operations(result->batch, &count);
    const void *record = NULL;
    for (size_t i = 0; i < count; i++) {
        record =
            operations[i].code == code && operations[i].id == id ? operations[i].record : record;
    }
    assert_non_null(record);
    return record;
}

const dio_instance *instance_of(const imported *result, uint32_t node) {
    assert_ok(result->model, result->error);
    assert_true(node < result->model->node_count);
    return record_of(result, OP_SET_INSTANCE, result->model->nodes[node].key);
}

const dio_mesh_data *mesh_of(const imported *result, uint32_t node) {
    return record_of(result, OP_SET_MESH, instance_of(result, node)->mesh.id);
}

const dio_material_data *material_of(const imported *result, uint32_t node) {
    uint64_t own = instance_of(result, node)->material.id;
    return record_of(result, OP_SET_MATERIAL,
                     own ? own : mesh_of(result, node)->parts->material.id);
}

size_t operation_count(const imported *result, opcode code) {
    size_t count = 0;
    size_t found = 0;
    const operation *operations = batch_operations(result->batch, &count);
    for (size_t i = 0; i < count; i++) {
        found += operations[i].code == code;
    }
    return found;
}

void assert_floats(const float *values, const float *expected, size_t count) {
    assert_non_null(values);
    for (size_t i = 0; i < count; i++) {
        assert_near(values[i], expected[i], 1e-4);
    }
}

void assert_mentions(const char *text, const char *words) {
    if (!strstr(text, words)) {
        fail_msg("\"%s\" does not mention \"%s\"", text, words);
    }
}

void assert_refused(const imported *result, dio_code code, const char *words) {
    assert_null(result->model);
    assert_mentions(result->error.message, words);
    assert_int_equal(result->error.code, code);
    size_t count = 0;
    batch_operations(result->batch, &count);
    assert_int_equal(count, 0);
}
