// Small models made on the spot, and what importing them wrote.
#pragma once

#include <limits.h>

#include "base/array.h"
#include "diorama/model.h"
#include "stream/batch.h"
#include "support/test.h"

// One triangle in the first 36 bytes of the buffer, as accessor 0 of a view of the whole buffer.
#define TRIANGLE 0, 0, 0, 1, 0, 0, 0, 1, 0
#define FLOATS(offset, count, type)                                                                \
    "{'bufferView':0,'componentType':5126,'byteOffset':" #offset ",'count':" #count                \
    ",'type':'" #type "'}"
#define TRIANGLE_ACCESSOR FLOATS(0, 3, VEC3)
#define TRIANGLE_MESH "{'primitives':[{'attributes':{'POSITION':0}}]}"

typedef struct imported {
    dio_load_options options;
    dio_batch *batch;
    dio_model *model;
    dio_error error;
    uint32_t warning_count;
    char warning[1024]; // The last one.
    char folder[64];    // An empty one of the test's own.
} imported;

// A test whose state is an `imported`.
#define IMPORT_TEST(name) cmocka_unit_test_setup_teardown(name, imported_new, imported_free)
int imported_new(void **state);
int imported_free(void **state);

// These replace the last result. A model that loads must also be one that a scene accepts.
bool import_path(imported *result, const char *path);
bool import_bytes(imported *result, const char *name, const void *bytes, size_t size);

// A .glb file named test.glb in the folder. `members` are those of its JSON, with ' for ". Unless
// they name their own, it gets one buffer and one view of all of `binary`.
bool import_gltf(imported *result, const char *members, const void *binary, size_t size);

// The path of a file in the folder, valid until the next call.
const char *folder_path(const imported *result, const char *name);

// Makes the folders that lead to it too.
void folder_write(const imported *result, const char *name, const void *bytes, size_t size);
void folder_write_text(const imported *result, const char *name, const char *text);
void folder_write_picture(const imported *result, const char *name);

// The last record that was set under an id. The test fails if there is none.
const void *record_of(const imported *result, opcode code, uint64_t id);
const dio_instance *instance_of(const imported *result, uint32_t node);
const dio_mesh_data *mesh_of(const imported *result, uint32_t node);
const dio_material_data *material_of(const imported *result, uint32_t node);

size_t operation_count(const imported *result, opcode code);

void assert_floats(const float *values, const float *expected, size_t count);
#define ASSERT_FLOATS(values, ...)                                                                 \
    assert_floats(values, (const float[]){__VA_ARGS__}, COUNT_OF(((const float[]){__VA_ARGS__})))

void assert_mentions(const char *text, const char *words);
void assert_refused(const imported *result, dio_code code, const char *words);
