// A glTF file while it is being read. Buffers, images, materials and meshes are read when they are
// first named, so what the scene does not use costs nothing. Every function that fails sets the
// importer's error, and its callers put their own place before the message.
#pragma once

#include <jansson.h>

#include "base/error.h"
#include "import/importer.h"

typedef struct byte_span {
    const uint8_t *at;
    size_t size;
} byte_span;

// The file's lists whose members are named by their index.
typedef enum gltf_list {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_CAMERAS,
    GLTF_IMAGES,
    GLTF_LIGHTS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_VARIANTS,
    GLTF_VIEWS,
    GLTF_LIST_COUNT,
} gltf_list;

#define GLTF_NONE UINT32_MAX

typedef struct gltf_document {
    importer *job;
    dio_error *error;
    json_t *root;
    json_t *lists[GLTF_LIST_COUNT];
    byte_span binary_chunk;
    uint32_t variant; // The chosen one, or GLTF_NONE.
    bool has_unknown_word;

    arena memory;
    ARRAY(const void *) blobs; // The buffers that are files of their own.

    // What has been read so far, by index.
    byte_span *buffers;
    byte_span *views;
    struct gltf_image *images;
    struct gltf_material *materials; // The last one is glTF's default material.
    struct gltf_mesh *meshes;
    id_map meshes_by_shape;
    dio_skin *skins;
    struct gltf_node *nodes;
    dio_key first_node_key;
    uint32_t *light_users;  // The first node that has each light; the nodes link to the rest.
    uint32_t *camera_users; // The same for cameras.
} gltf_document;

#define GLTF_NEW(file, type, count) IMPORTER_NEW((file)->job, &(file)->memory, type, count)
#define FAIL_FILE(file, ...) FAIL((file)->error, DIO_BAD_FILE, __VA_ARGS__)

// Parses the importer's bytes, and checks the version and the required extensions.
bool document_open(gltf_document *file);

// Fills in `lists`, and checks that they hold objects.
bool gltf_find_lists(gltf_document *file);

static inline uint32_t gltf_count(const gltf_document *file, gltf_list list) {
    return (uint32_t)json_array_size(file->lists[list]);
}

static inline json_t *gltf_at(const gltf_document *file, gltf_list list, uint32_t index) {
    return json_array_get(file->lists[list], index);
}

// The value at a path such as "extensions/KHR_materials_ior/ior". NULL if it is absent or null.
json_t *gltf_find(const json_t *object, const char *path);

// Whether the text at the path is `wanted`.
bool gltf_is(const json_t *object, const char *path, const char *wanted);

// The place of the text at the path among `words`, which end with NULL. It is 0 for none, and also
// for another word, of which the file's first gets a warning.
uint32_t gltf_choice(gltf_document *file, const json_t *object, const char *path,
                     const char *const *words);

// An index that has not been checked, or GLTF_NONE. It may be written as 1, 1.0 or 1e0.
uint32_t gltf_peek_index(const json_t *value);

// Checks an index into one of the lists.
bool gltf_index(gltf_document *file, const json_t *value, gltf_list list, uint32_t *index);

// The same for a property that may be absent, which gives GLTF_NONE.
bool gltf_optional_index(gltf_document *file, const json_t *object, const char *path,
                         gltf_list list, uint32_t *index);

// These leave the result as it is if the property is absent.
bool gltf_size(gltf_document *file, const json_t *object, const char *path, uint32_t *size);
bool gltf_doubles(gltf_document *file, const json_t *object, const char *path, double *values,
                  uint32_t count);
bool gltf_floats(gltf_document *file, const json_t *object, const char *path, float *values,
                 uint32_t count);

// A property that holds numbers, and the field of a stream record that it becomes. Tables of these
// serve both for reading and for finding what an animation pointer drives.
typedef struct gltf_property {
    const char *path;
    const char *field;
} gltf_property;

// Reads those that are present, clamped to their fields' ranges. The table ends with a NULL path.
bool gltf_read_properties(gltf_document *file, const json_t *object,
                          const gltf_property *properties, const record_type *type, void *record);

// The field for a path, or NULL.
const char *gltf_property_field(const gltf_property *properties, const char *path);
