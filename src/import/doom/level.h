// One map on its way into a scene, and what its parts share.
#pragma once

#include "import/doom/floor_plan.h"
#include "import/doom/lighting.h"
#include "import/doom/sprites.h"
#include "import/doom/surfaces.h"

#define METRES ((float)DIO_DOOM_UNIT)

typedef struct sector_state {
    dio_mesh mesh; // Zero until it first has something to show.
    uint32_t triangle_count;
    uint32_t style;       // Of its light.
    bool reshaped, relit; // Since it was last written.
} sector_state;

typedef struct thing_state {
    dio_doom_thing thing;
    dio_key key;
    uint32_t sector;
    bool shown;
    bool changed; // Since it was last written.
} thing_state;

typedef struct doom_level {
    dio_doom_map map; // As the scene has it. Its things are in `things`.
    floor_plan plan;
    float sky_height; // Where all sky ceilings are drawn.
    sector_state *sectors;
    ARRAY(thing_state) things;
    dio_key first_key; // Of the sectors' instances.
    dio_key parent;
    uint32_t first_label, label_count;

    wad archive;
    const void *own_file, *game_file; // Blobs that its lumps lie in, or NULL.
    picture_book pictures;
    doom_lighting lighting;
    surface_cache surfaces;
    sprite_cache sprites;
    arena memory;
} doom_level;

// Makes a level whose archive and map have been read ready to be written.
bool level_prepare(importer *job, doom_level *level);

// Writes the sectors and things that are marked, and clears their marks.
bool level_write(importer *job, doom_level *level);

// Frees what it holds.
void level_free(doom_level *level);
