// The materials of a map's faces. A texture's name says what kind of surface it makes.
#pragma once

#include "import/quake/entities.h"
#include "import/quake/lightmaps.h"
#include "import/quake/sky.h"

// Half-Life's ways of drawing an entity, by their numbers.
typedef enum render_mode {
    RENDER_NORMAL,
    RENDER_COLOR,
    RENDER_TEXTURE,
    RENDER_GLOW,
    RENDER_SOLID,
    RENDER_ADDITIVE,
    RENDER_LIT_TEXTURE, // Not one of theirs: see-through and lit, for Quake's `alpha`.
} render_mode;

typedef struct walls {
    quake_session *session;
    bsp_map *map;
    const dio_entity *world;
    dio_styles styles;
    lightmaps light;
    sky_box sky;
    float water_alpha;
    dio_texture_frame *pictures; // For each texture, once it is needed.
    id_map by_name;              // The textures, by a hash of their names.
    id_map made;                 // Indices into `materials`.
    ARRAY(dio_material) materials;
} walls;

// Finds the textures that the map keeps in archives, and packs its lightmaps. The first four fields
// are set already. It must be freed even if this fails.
bool walls_open(walls *set);
void walls_free(walls *set);

// False for the textures that only editors show.
bool wall_is_drawn(const bsp_texture *texture);
bool wall_is_floor(const bsp_texture *texture); // Things can stand on it.

// Zero on failure.
dio_material walls_material(walls *set, uint32_t face, render_mode mode);
