// A studio model being read, and the parts that read it.
#pragma once

#include "base/transform.h"
#include "import/importer.h"

// Where the header has the count of each table. The table's offset follows its count.
enum {
    HEADER_BONES = 140,
    HEADER_SEQUENCES = 164,
    HEADER_TEXTURES = 180,
    HEADER_SKINS = 192,
    HEADER_BODY_PARTS = 204,
    HEADER_ATTACHMENTS = 212,
    HEADER_BYTES = 244,
};

typedef struct studio_table {
    reader records;
    uint32_t count;
} studio_table;

// A position in units, then turns about x, y and z in radians.
enum {
    BONE_VALUES = 6
};

typedef struct studio_bone {
    float values[BONE_VALUES]; // At rest, in its parent's space.
    float scales[BONE_VALUES]; // Of a sequence's offsets from those.
    affine rest;               // In the model's space, in metres.
} studio_bone;

typedef struct studio_look {
    dio_material material;
    uint32_t width, height; // Of its texture.
} studio_look;

typedef struct studio_document {
    importer *job;
    reader file;
    reader texture_file; // The same, or the one whose name ends in T.
    arena memory;
    ARRAY(const char *) variants;

    uint32_t bone_count;
    studio_bone *bones;
    dio_key first_bone;
    dio_skin skin;

    uint32_t look_count;
    studio_look *looks; // For each of the numbers that meshes name their textures by.
} studio_document;

// `count` records of `size` bytes at `offset`. `kind` is their name in the plural.
bool studio_open_range(studio_document *document, reader file, const char *kind, uint32_t offset,
                       uint32_t count, uint32_t size, studio_table *table);

// The same for a count and an offset that are read from `place`.
bool studio_open_table(studio_document *document, reader file, const char *kind, reader *place,
                       uint32_t size, studio_table *table);

// The same for a table of the file's header.
bool studio_open_header_table(studio_document *document, reader file, const char *kind,
                              uint32_t place, uint32_t size, studio_table *table);

// The file that has the model's name with this ending, such as "T.mdl".
bool studio_open_companion(studio_document *document, const char *ending, const char *signature,
                           reader *file);

// Three floats. False, with the error set, unless they are finite.
bool studio_read_vector(studio_document *document, reader *input, float values[3]);

// Offers `count` alternatives as the variants "GROUP=0" and so on, and gives the one that the
// options choose, or else the first.
bool studio_choose(studio_document *document, const char *group, uint32_t count, uint32_t *chosen);

// A bone's values as a position in metres and a quaternion, with +Y up.
void studio_pose(const float values[BONE_VALUES], float position[3], float rotation[4]);

bool studio_add_bones(studio_document *document);
bool studio_add_attachments(studio_document *document);
bool studio_add_looks(studio_document *document);
bool studio_add_body(studio_document *document);
bool studio_add_sequences(studio_document *document);
