#include "import/doom/level.h"

#include "base/blob.h"
#include "base/error.h"
#include "base/vector.h"
#include "import/doom/sector_mesh.h"
#include "import/doom/thing_kinds.h"
#include "import/game/look.h"

static bool prepare_things(importer *job, doom_level *level) {
    const dio_doom_map *map = &level->map;
    if (!ARRAY_RESIZE(level->things, map->thing_count)) {
        return FAIL_MEMORY(job->error);
    }
    uint32_t unknown = 0;
    uint32_t example = 0;
    for (uint32_t i = 0; i < map->thing_count; i++) {
        if (!thing_dress(&map->things[i], &job->options)) {
            unknown++;
            example = map->things[i].type;
        }
        level->things.at[i] = (thing_state){.thing = map->things[i],
                                            .key = level->first_key + map->sector_count + i,
                                            .changed = true};
    }
    if (unknown > 0) {
        importer_warn(job,
                      "%s: lump THINGS has types that Doom lacks, such as %u; things left out: %u",
                      map->name, example, unknown);
    }
    return true;
}

bool level_prepare(importer *job, doom_level *level) {
    dio_doom_map *map = &level->map;
    level->label_count = map->sector_count + map->thing_count;
    level->first_label = job->options.first_label;
    level->first_key = batch_new_ids(job->batch, level->label_count);
    level->parent = job->base;
    level->sky_height = -INFINITY;
    level->surfaces = (surface_cache){.book = &level->pictures,
                                      .lighting = &level->lighting,
                                      .sky_texture = sky_of_map(map->name)};
    level->sprites = (sprite_cache){.archive = &level->archive, .lighting = &level->lighting};
    level->sectors = IMPORTER_NEW(job, &level->memory, sector_state, map->sector_count);
    for (uint32_t i = 0; level->sectors && i < map->sector_count; i++) {
        level->sectors[i].reshaped = true;
    }
    return level->sectors && floor_plan_make(job, &level->memory, map, &level->plan) &&
           picture_book_open(&level->pictures, &level->archive, job->error) &&
           lighting_add(job, &level->pictures, &level->lighting) &&
           sprite_cache_open(&level->sprites, job->error) && prepare_things(job, level);
}

// The sky is a lid over all that is under it. It only ever rises, and then by enough to last.
static void raise_sky(doom_level *level) {
    const dio_doom_map *map = &level->map;
    float highest = -INFINITY;
    for (const dio_doom_sector *at = map->sectors; at < map->sectors + map->sector_count; at++) {
        if (is_sky(at->ceiling_flat)) {
            highest = fmaxf(highest, fmaxf(at->ceiling, at->floor));
        }
    }
    if (highest > level->sky_height) {
        level->sky_height = highest + 256;
        for (uint32_t i = 0; i < map->sector_count; i++) {
            level->sectors[i].reshaped |= is_sky(map->sectors[i].ceiling_flat);
        }
    }
}

static dio_instance new_instance(const doom_level *level, uint32_t node) {
    dio_instance instance = instance_defaults;
    instance.parent = level->parent;
    instance.label = node < level->label_count ? level->first_label + node : 0;
    instance.no_shadow = true;
    return instance;
}

static bool write_sector(importer *job, doom_level *level, uint32_t sector) {
    sector_state *state = &level->sectors[sector];
    if (state->reshaped && !sector_mesh_write(job, level, sector)) {
        return false;
    }
    dio_instance instance = new_instance(level, sector);
    instance.mesh = state->triangle_count > 0 ? state->mesh : (dio_mesh){0};
    state->style = lighting_style(&level->map, &level->plan, sector);
    lighting_apply(&instance, level->map.sectors[sector].light, state->style);
    batch_add(job->batch, OP_SET_INSTANCE, level->first_key + sector, &instance);
    return true;
}

// A thing outside every sector is never seen in Doom.
static bool write_thing(importer *job, doom_level *level, uint32_t index) {
    thing_state *state = &level->things.at[index];
    const dio_doom_thing *thing = &state->thing;
    bool is_inside = state->sector != DIO_DOOM_NONE;
    dio_doom_sector room = is_inside ? level->map.sectors[state->sector] : (dio_doom_sector){0};
    doom_sprite sprite = {0};
    if (is_inside && !thing->hidden && !sprite_find(job, &level->sprites, thing, &sprite)) {
        return false;
    }
    float height = (thing->hangs ? room.ceiling : room.floor) + thing->lift;
    dio_instance instance = new_instance(level, level->map.sector_count + index);
    dvec3_store(dvec3_scale((dvec3){thing->x, height, -thing->y}, DIO_DOOM_UNIT),
                instance.position);
    game_yaw(thing->angle, instance.rotation);
    if (sprite.mesh.id) {
        instance.mesh = sprite.mesh;
        instance.facing = DIO_FACING_UPRIGHT;
        instance.part_per_view = sprite.has_views;
        instance.floor = (room.floor - height) * METRES;
        instance.ceiling = (room.ceiling - height) * METRES;
        if (height + sprite.bottom < room.floor || height + sprite.top > room.ceiling) {
            instance.depth_rule = DIO_DEPTH_RULE_STANDING;
        }
        lighting_apply(&instance, thing->bright ? UINT8_MAX : room.light,
                       thing->bright ? 0 : level->sectors[state->sector].style);
    }
    state->shown = sprite.mesh.id != 0;
    state->key = state->key ? state->key : batch_new_ids(job->batch, 1);
    batch_add(job->batch, OP_SET_INSTANCE, state->key, &instance);
    return true;
}

static bool is_marked(const doom_level *level, uint32_t sector) {
    return sector != DIO_DOOM_NONE &&
           (level->sectors[sector].reshaped || level->sectors[sector].relit);
}

static bool write_things(importer *job, doom_level *level) {
    for (uint32_t i = 0; i < level->things.count; i++) {
        thing_state *state = &level->things.at[i];
        uint64_t steps = 0;
        if (state->changed) {
            state->sector =
                floor_plan_sector_at(&level->plan, state->thing.x, state->thing.y, &steps);
        }
        if ((state->changed || is_marked(level, state->sector)) &&
            !(importer_spend(job, steps, sizeof(half_edge)) && write_thing(job, level, i))) {
            return false;
        }
        state->changed = false;
        job->model->triangle_count += state->shown ? 2 : 0;
    }
    return true;
}

bool level_write(importer *job, doom_level *level) {
    raise_sky(level);
    job->model->triangle_count = 0;
    for (uint32_t i = 0; i < level->map.sector_count; i++) {
        if (is_marked(level, i) && !write_sector(job, level, i)) {
            return false;
        }
        job->model->triangle_count += level->sectors[i].triangle_count;
    }
    bool written = write_things(job, level);
    for (uint32_t i = 0; i < level->map.sector_count; i++) {
        level->sectors[i].reshaped = level->sectors[i].relit = false;
    }
    return written;
}

void level_free(doom_level *level) {
    ARRAY_FREE(level->things);
    wad_free(&level->archive);
    blob_release(level->own_file);
    blob_release(level->game_file);
    picture_book_free(&level->pictures);
    surface_cache_free(&level->surfaces);
    sprite_cache_free(&level->sprites);
    arena_free(&level->memory);
}
