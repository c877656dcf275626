// What lasts for one import, whichever of Quake's files it reads.
#pragma once

#include "base/error.h"
#include "base/reader.h"
#include "import/game/look.h"

enum {
    PALETTE_BYTES = 768,
    LARGEST_PICTURE_SIDE = 4096,
};

typedef struct quake_session {
    importer *job;
    arena memory;
    bool has_palette;
    uint8_t palette[PALETTE_BYTES];
    dio_texture stand_in;
    bool has_sought_sky_box;
    dio_texture sky_box;
    ARRAY(dio_model_node) nodes;
} quake_session;

#define QUAKE_NEW(session, type, count)                                                            \
    IMPORTER_NEW((session)->job, &(session)->memory, type, (uint64_t)(count) + 1)
#define QUAKE_FAIL(session, ...) FAIL((session)->job->error, DIO_BAD_FILE, __VA_ARGS__)

// Names for one warning, each at most once. Zeroed, it is empty.
typedef struct name_list {
    char text[400];
    uint32_t count;
} name_list;

void name_list_add(name_list *list, const char *name);

// Adds an instance as one of the model's nodes, below its base. Zero on failure.
dio_key quake_add_node(quake_session *session, const char *name, dio_instance instance);

// Zero on failure.
dio_material quake_add_material(quake_session *session, const dio_material_data *material);
dio_mesh quake_add_mesh(quake_session *session, const dio_mesh_data *mesh);

// Lists the nodes in the model if `read`, and frees the rest. It is `read`, unless memory ran out.
bool quake_finish(quake_session *session, bool read);
