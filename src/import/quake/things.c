// The entities that show a model from another file: monsters, items, flames.
#include "base/os/file.h"
#include "import/game/files.h"
#include "import/name_list.h"
#include "import/quake/brushes.h"
#include "import/quake/classes.h"
#include "import/quake/level.h"
#include "import/quake/shape.h"

enum {
    MOST_SHAPES = 2048
};

typedef struct named_shape {
    const char *path;
    quake_shape shape; // Its mesh is zero if it could not be read.
} named_shape;

typedef struct thing_maker {
    level *map;
    ARRAY(named_shape) shapes;
    name_list missing;
} thing_maker;

// Boxes of health and ammunition are small maps.
static bool read_box(level *map, reader file, quake_shape *shape) {
    bsp_map box;
    walls surfaces = {&map->session, &box, &(dio_entity){0}, map->surfaces.styles};
    brush_mesh made = {0};
    bool read = bsp_read(&map->session, file, NULL, &box) && walls_open(&surfaces) &&
                brushes_add_mesh(&surfaces, &box.models[0], RENDER_NORMAL, &made);
    walls_free(&surfaces);
    *shape = (quake_shape){made.mesh, made.triangle_count};
    return read;
}

// A file that is missing or damaged is left out, with a warning.
static bool read_shape(thing_maker *things, const char *path, quake_shape *shape) {
    quake_session *session = &things->map->session;
    reader file;
    if (!game_find_file(session->job, path, &file)) {
        name_list_add(&things->missing, path);
        return true;
    }
    bool read = path_has_extension(path, ".bsp") ? read_box(things->map, file, shape)
                                                 : shape_read(session, file, shape);
    dio_error *error = session->job->error;
    if (!read && error->code == DIO_BAD_FILE) {
        importer_warn(session->job, "%s is left out: %s", path, error->message);
        *shape = (quake_shape){0};
        return true;
    }
    return read || FAIL_AT(error, "%s", path);
}

// NULL on failure.
static const quake_shape *find_shape(thing_maker *things, const char *path) {
    dio_error *error = things->map->session.job->error;
    for (size_t i = 0; i < things->shapes.count; i++) {
        if (strcmp(things->shapes.at[i].path, path) == 0) {
            return &things->shapes.at[i].shape;
        }
    }
    named_shape added = {path};
    bool kept =
        (things->shapes.count < MOST_SHAPES ||
         FAIL(error, DIO_PAST_LIMIT, "the entities lump names more than %d models", MOST_SHAPES)) &&
        read_shape(things, path, &added.shape) &&
        (ARRAY_PUSH(things->shapes, added) || FAIL_MEMORY(error));
    return kept ? &things->shapes.at[things->shapes.count - 1].shape : NULL;
}

static vec3 dropped(const level *map, vec3 place, footing kind) {
    float side = kind == FOOTING_CORNER ? 16 : 0;
    float legs = kind == FOOTING_WALKS ? 24 : 0;
    // Mappers sink things a little into floors, and the game lifts them before it drops them.
    vec3 start = vec3_add(place, (vec3){side, side, kind == FOOTING_WALKS ? 0 : 6});
    float floor = 0;
    if (kind != FOOTING_FIXED && floors_catch(&map->ground, start, place.z - legs, &floor)) {
        place.z = floor + legs;
    }
    return place;
}

// Neighbours start at different times, so that they do not move in step.
static void play_idle(level *map, const dio_entity *entity, const quake_shape *shape,
                      const thing_class *kind, const dio_model_clip *clips) {
    dio_batch *batch = map->session.job->batch;
    double start = shape->spins ? 0 : -0.1 * (double)((entity - map->entities) % 7);
    if (kind->idle.count > 0 &&
        (uint32_t)kind->idle.first + kind->idle.count <= shape->pose_count) {
        dio_entity_play_frames(batch, entity, kind->idle.first, kind->idle.count, start);
        return;
    }
    dio_playback playback = playback_defaults;
    playback.clip =
        clips[shape->spins ? shape->run_count : MIN(kind->run, shape->run_count - 1)].clip;
    playback.start = start;
    playback.loop = true;
    batch_add(batch, OP_PLAY, entity->playback, &playback);
}

static bool animate(level *map, dio_entity *entity, const quake_shape *shape,
                    const thing_class *kind) {
    importer *job = map->session.job;
    if (shape_clip_count(shape) == 0) {
        return true;
    }
    dio_model_clip *clips = QUAKE_NEW(&map->session, dio_model_clip, shape_clip_count(shape));
    if (!clips || !shape_add_clips(&map->session, shape, entity->key, clips)) {
        return false;
    }
    entity->frame_count = shape->pose_count;
    entity->playback = batch_new_ids(job->batch, 1);
    if (!job->options.animation || strcmp(job->options.animation, "none") != 0) {
        play_idle(map, entity, shape, kind, clips);
    }
    return true;
}

static bool add_thing(thing_maker *things, dio_entity *entity, const thing_class *kind) {
    level *map = things->map;
    importer *job = map->session.job;
    const quake_shape *shape = find_shape(things, kind->path);
    if (!shape || !shape->mesh.id) {
        return shape;
    }
    if (!importer_spend(job, map->ground.corner_count, 1)) {
        return false;
    }
    vec3 place = dropped(map, entity_origin(entity), kind->footing);
    vec3 light = floors_light(&map->ground, vec3_add(place, (vec3){0, 0, 8}), map->dark_styles);
    light = vec3_max(light, (vec3){0.06F, 0.06F, 0.06F});
    dio_instance instance = shape_instance(shape, kind->skin, (float[]){light.x, light.y, light.z});
    game_yaw(kind->footing == FOOTING_CORNER ? 0 : entity_yaw(entity), instance.rotation);
    job->model->triangle_count += shape->triangle_count;
    return level_place(map, entity, instance, place) && animate(map, entity, shape, kind);
}

bool level_add_things(level *map) {
    thing_maker things = {map};
    bool added = true;
    for (uint32_t i = 1; added && map->map.kind != BSP_30 && i < map->entity_count; i++) {
        dio_entity *entity = &map->entities[i];
        const char *path = dio_entity_value(entity, "model");
        thing_class named = {.path = path,
                             .skin = (uint8_t)(int32_t)entity_number(entity, "skin", 0)};
        const thing_class *kind = *path ? &named : thing_class_of(entity);
        added =
            *path == '*' || !kind || !level_has(map, entity) || add_thing(&things, entity, kind);
    }
    if (added && *things.missing.text) {
        importer_warn(map->session.job, "these models were not found, and are left out: %s",
                      things.missing.text);
    }
    ARRAY_FREE(things.shapes);
    return added;
}
