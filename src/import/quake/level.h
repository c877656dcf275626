// A map that is being put into the batch.
#pragma once

#include "import/quake/floors.h"

typedef struct level {
    quake_session session;
    bsp_map map;
    dio_entity *entities; // The world is the first.
    uint32_t entity_count;
    uint64_t dark_styles; // A bit for each that starts switched off.
    walls surfaces;
    floors ground;
} level;

// Adds the entity's instance at a place in the map's units, and notes it in the entity.
bool level_place(level *map, dio_entity *entity, dio_instance instance, vec3 place);

// Adds the world, and the brush models where they are when the game starts.
bool level_add_brushes(level *map);

// Adds the monsters, items and flames whose models can be found.
bool level_add_things(level *map);

// False for what only appears in a deathmatch, or at another skill than the middle one.
static inline bool level_has(const level *map, const dio_entity *entity) {
    enum {
        NOT_AT_NORMAL_SKILL = 512
    };
    return map->map.kind == BSP_30 || !entity_has_flag(entity, NOT_AT_NORMAL_SKILL);
}
