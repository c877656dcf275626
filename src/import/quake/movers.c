// The entities that are made of the map's own faces: the world, walls, doors, lifts and trains.
#include "base/srgb.h"
#include "import/quake/brushes.h"
#include "import/quake/level.h"

static vec3 size_of(const bsp_model *model) {
    return vec3_sub(vec3_from(model->high), vec3_from(model->low));
}

// A door slides by its own size, less a lip.
static vec3 door_travel(const dio_entity *door, const bsp_model *model) {
    float yaw = entity_yaw(door);
    float radians = yaw * (float)M_PI / 180;
    vec3 way = yaw == -1 || yaw == -2 ? (vec3){0, 0, yaw == -1 ? 1 : -1}
                                      : (vec3){cosf(radians), sinf(radians), 0};
    vec3 size = size_of(model);
    float length = fabsf(way.x) * size.x + fabsf(way.y) * size.y + fabsf(way.z) * size.z;
    return vec3_scale(way, length - entity_number(door, "lip", 8));
}

// Quake puts a train's low corner on its path, and Half-Life its middle.
static vec3 train_place(const level *map, const dio_entity *train, const bsp_model *model) {
    const char *target = dio_entity_value(train, "target");
    vec3 anchor = vec3_add(vec3_from(model->low),
                           vec3_scale(size_of(model), map->map.kind == BSP_30 ? 0.5F : 0));
    for (uint32_t i = 0; *target && i < map->entity_count; i++) {
        if (strcmp(dio_entity_value(&map->entities[i], "targetname"), target) == 0) {
            return vec3_sub(entity_origin(&map->entities[i]), anchor);
        }
    }
    return entity_origin(train);
}

static vec3 starting_place(const level *map, const dio_entity *entity, const bsp_model *model) {
    enum {
        STARTS_OPEN = 1
    };
    vec3 place = entity_origin(entity);
    if (entity_is(entity, "func_door") && entity_has_flag(entity, STARTS_OPEN)) {
        place = vec3_add(place, door_travel(entity, model));
    } else if (entity_is(entity, "func_plat") && !*dio_entity_value(entity, "targetname")) {
        place.z -= entity_number(entity, "height", size_of(model).z - 8);
    } else if (entity_is(entity, "func_train")) {
        place = train_place(map, entity, model);
    }
    return place;
}

static bool is_shown(const level *map, const dio_entity *entity) {
    static const char *const unseen[] = {"func_episodegate", "func_ladder", "func_monsterclip",
                                         "func_friction", "func_buyzone"};
    for (size_t i = 0; i < COUNT_OF(unseen); i++) {
        if (entity_is(entity, unseen[i])) {
            return false;
        }
    }
    return level_has(map, entity) && !starts_with(entity->class_name, "trigger_");
}

static render_mode choose_mode(const level *map, const dio_entity *entity, float tint[4]) {
    if (map->map.kind != BSP_30) {
        float alpha = entity_number(entity, "alpha", 1);
        tint[3] = alpha > 0 && alpha < 1 ? alpha : 1;
        return tint[3] < 1 ? RENDER_LIT_TEXTURE : RENDER_NORMAL;
    }
    int number = (int)entity_number(entity, "rendermode", 0);
    if (number <= RENDER_NORMAL || number == RENDER_SOLID || number > RENDER_ADDITIVE) {
        return RENDER_NORMAL;
    }
    float bytes[4] = {0, 0, 0, entity_number(entity, "renderamt", 0)};
    entity_numbers(entity, "rendercolor", bytes, 3);
    for (int channel = 0; channel < 3 && number == RENDER_COLOR; channel++) {
        tint[channel] = srgb_to_linear(CLAMP(bytes[channel], 0, 255) / 255);
    }
    tint[3] = CLAMP(bytes[3], 0, 255) / 255;
    return (render_mode)number;
}

static void note_bounds(dio_entity *entity, const bsp_model *model) {
    float low[3];
    float high[3];
    game_to_metres(model->low, low);
    game_to_metres(model->high, high);
    for (int axis = 0; axis < 3; axis++) {
        entity->low[axis] = MIN(low[axis], high[axis]);
        entity->high[axis] = MAX(low[axis], high[axis]);
    }
}

static bool add_brush(level *map, dio_entity *entity, const bsp_model *model) {
    importer *job = map->session.job;
    dio_instance instance = instance_defaults;
    render_mode mode = choose_mode(map, entity, instance.tint);
    brush_mesh made;
    // A train looks through the fields of all the entities for its first stop.
    size_t searched = entity_is(entity, "func_train") ? map->map.entities.size : 0;
    if (!brushes_add_mesh(&map->surfaces, model, mode, &made) ||
        !importer_spend(job, searched, 1)) {
        return false;
    }
    instance.mesh = made.mesh;
    job->model->triangle_count += made.triangle_count;
    vec3 place = starting_place(map, entity, model);
    bool is_solid = !entity_is(entity, "func_illusionary");
    return level_place(map, entity, instance, place) &&
           (!is_solid || floors_add(&map->ground, model, place) || FAIL_MEMORY(job->error));
}

bool level_add_brushes(level *map) {
    bool added = true;
    for (uint32_t i = 0; added && i < map->entity_count; i++) {
        dio_entity *entity = &map->entities[i];
        const char *name = dio_entity_value(entity, "model");
        if (i > 0 && name[0] != '*') {
            continue;
        }
        unsigned long index = i > 0 ? strtoul(name + 1, NULL, 10) : 0;
        if (index >= map->map.model_count) {
            return QUAKE_FAIL(&map->session,
                              "the entities lump: entity %u shows model %.20s, and the models lump "
                              "has %u",
                              i, name, map->map.model_count);
        }
        note_bounds(entity, &map->map.models[index]);
        added =
            (i > 0 && !is_shown(map, entity)) || add_brush(map, entity, &map->map.models[index]);
    }
    return added;
}
