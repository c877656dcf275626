#include "import/quake/level.h"

#include "base/os/file.h"
#include "import/game/files.h"
#include "import/quake/quake.h"
#include "import/quake/styles.h"

bool quake_level_recognise(const importer *job) {
    return bsp_recognise(importer_input(job)) || path_has_extension(job->name, ".bsp");
}

bool level_place(level *map, dio_entity *entity, dio_instance instance, vec3 place) {
    float metres[3];
    game_to_metres((float[]){place.x, place.y, place.z}, metres);
    entity->resting = transform_defaults;
    memcpy(entity->resting.rotation, instance.rotation, sizeof instance.rotation);
    for (int axis = 0; axis < 3; axis++) {
        instance.position[axis] = entity->resting.position[axis] = metres[axis];
    }
    const char *name = dio_entity_value(entity, "targetname");
    entity->key =
        importer_add_node(map->session.job, *name ? name : entity->class_name, 0, instance);
    return entity->key;
}

static const dio_entity *find_start(const level *map) {
    static const char *const classes[] = {"info_player_start", "info_player_deathmatch",
                                          "info_player_coop"};
    for (size_t choice = 0; choice < COUNT_OF(classes); choice++) {
        for (uint32_t i = 0; i < map->entity_count; i++) {
            if (entity_is(&map->entities[i], classes[choice])) {
                return &map->entities[i];
            }
        }
    }
    return NULL;
}

// The player lands on the floor, if that is near. A view of 90 degrees across 4:3 keeps its height.
static bool add_start(level *map) {
    importer *job = map->session.job;
    const dio_entity *start = find_start(map);
    if (!start) {
        game_stage_thing(job);
        return true;
    }
    float legs = map->map.kind == BSP_30 ? 36 : 24;
    float body = map->map.kind == BSP_30 ? 28 : 22;
    vec3 place = entity_origin(start);
    float floor = 0;
    place.z = floors_catch(&map->ground, place, place.z, &floor) ? floor + legs : place.z;
    float eye[3];
    game_to_metres((float[]){place.x, place.y, place.z + body}, eye);
    return game_stage_level(job, eye, entity_yaw(start), 2 * atanf(0.75F)) != NULL;
}

static bool read_level(level *map) {
    static const char *const formats[] = {"Quake BSP29", "Quake BSP2", "Half-Life BSP30"};
    quake_session *session = &map->session;
    importer *job = session->job;
    reader colors;
    bool has_colors = game_find_companion(job, ".lit", &colors);
    if (!bsp_read(session, importer_input(job), has_colors ? &colors : NULL, &map->map) ||
        !entities_read(session, map->map.entities, &map->entities, &map->entity_count)) {
        return false;
    }
    job->model->format = formats[map->map.kind];
    job->model->entities = map->entities;
    job->model->entity_count = map->entity_count;
    map->dark_styles = styles_find_dark(map->entities, map->entity_count);
    dio_styles styles = styles_add(job, map->dark_styles);
    job->model->styles = job->options.keep_handles ? styles : (dio_styles){0};
    map->surfaces = (walls){session, &map->map, &map->entities[0], styles};
    map->ground.map = &map->map;
    return styles.id && walls_open(&map->surfaces) && level_add_brushes(map) &&
           level_add_things(map) && add_start(map);
}

bool quake_level_import(importer *job) {
    level map = {.session.job = job};
    bool read = read_level(&map);
    walls_free(&map.surfaces);
    ARRAY_FREE(map.ground.faces);
    arena_free(&map.session.memory);
    return read;
}
