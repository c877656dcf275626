#include "glb.h"

#include <math.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "reply.h"

static void *allocate_json(size_t size) {
    return must_allocate(1, size);
}

glb glb_begin(void) {
    json_set_alloc_funcs(allocate_json, free);
    return (glb){.root = json_pack("{s{ss}s[{}]}", "asset", "version", "2.0", "buffers")};
}

uint32_t glb_append(json_t *object, const char *list, json_t *item) {
    if (!json_object_get(object, list)) {
        json_object_set_new(object, list, json_array());
    }
    json_t *items = json_object_get(object, list);
    json_array_append_new(items, item);
    return (uint32_t)json_array_size(items) - 1;
}

uint32_t glb_add(glb *file, const char *list, json_t *item) {
    return glb_append(file->root, list, item);
}

json_t *glb_item(const glb *file, const char *list, uint32_t index) {
    return json_array_get(json_object_get(file->root, list), index);
}

static void check_size(size_t size) {
    if (size > LIMIT_FILE_BYTES) {
        reply_failure(DIO_PAST_LIMIT, "it unpacks to more than the limit of %s bytes",
                      text_of_count(LIMIT_FILE_BYTES).text);
    }
}

json_t *glb_view(glb *file, const void *bytes, size_t size) {
    size_t offset = file->binary.count;
    check_size(offset + size);
    if (!ARRAY_RESIZE(file->binary, offset + size + 4 - size % 4)) {
        reply_out_of_memory();
    }
    memcpy(file->binary.at + offset, bytes, size);
    return json_integer(glb_add(
        file, "bufferViews",
        json_pack("{sisisi}", "buffer", 0, "byteOffset", (int)offset, "byteLength", (int)size)));
}

static json_t *add_accessor(glb *file, const void *values, size_t count, uint32_t width,
                            int component_type) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    json_t *view = glb_view(file, values, count * width * 4);
    return json_integer(
        glb_add(file, "accessors",
                json_pack("{sosisiss}", "bufferView", view, "componentType", component_type,
                          "count", (int)count, "type", types[width])));
}

json_t *glb_floats(glb *file, const float *values, size_t count, uint32_t width) {
    return add_accessor(file, values, count, width, 5126);
}

json_t *glb_indices(glb *file, const uint32_t *indices, size_t count) {
    return add_accessor(file, indices, count, 1, 5125);
}

json_t *glb_number(double value) {
    return json_real(isfinite(value) ? value : 0);
}

json_t *glb_numbers(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, glb_number(values[i]));
    }
    return list;
}

json_t *glb_name(const struct aiString *name) {
    struct aiString copy = *name;
    copy.data[sizeof copy.data - 1] = 0;
    text_make_printable(copy.data);
    return json_string(copy.data);
}

void glb_matrix_columns(const struct aiMatrix4x4 *matrix, float columns[16]) {
    float rows[16];
    _Static_assert(sizeof rows == sizeof *matrix, "assimp is built for single precision");
    memcpy(rows, matrix, sizeof rows);
    for (size_t i = 0; i < 16; i++) {
        columns[i] = rows[i % 4 * 4 + i / 4];
    }
}

void glb_send(const glb *file) {
    char *text = json_dumps(file->root, JSON_COMPACT);
    uint32_t text_size = (uint32_t)strlen(text);
    uint32_t padding = -text_size % 4;
    size_t size = 12 + 8 + (size_t)text_size + padding + 8 + file->binary.count;
    check_size(size);
    reply_begin(REPLY_MODEL, DIO_OK, size);
    reply_write("glTF", 4);
    reply_write((uint32_t[]){2, (uint32_t)size, text_size + padding}, 12);
    reply_write("JSON", 4);
    reply_write(text, text_size);
    reply_write("   ", padding);
    reply_write(&(uint32_t){(uint32_t)file->binary.count}, 4);
    reply_write("BIN", 4);
    reply_write(file->binary.at, file->binary.count);
    free(text);
}
