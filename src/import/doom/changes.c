// Finds what a game has changed in its map, by comparing it with the level's own copy. Only fields
// that are safe to change are taken over.
#include "import/doom/changes.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/vector.h"
#include "import/doom/doom.h"

typedef struct changing_map {
    dio_doom_map map; // First, so that the game's pointer is this one.
    doom_level *level;
    dio_doom_line *lines;
    dio_doom_sector *sectors;
    ARRAY(dio_doom_thing) things;
    importer job; // What is left of the one that loaded it.
    dio_error failure;
} changing_map;

dio_doom_map *doom_map_hand_over(importer *job, doom_level *level) {
    const dio_doom_map *map = &level->map;
    changing_map *game = IMPORTER_NEW(job, job->description, changing_map, 1);
    if (!game) {
        return NULL;
    }
    game->level = level;
    game->job = (importer){.name = importer_keep_name(job, job->name),
                           .options = {.log = job->options.log},
                           .error = &game->failure,
                           .model = job->model};
    game->lines = importer_keep(job, map->lines, map->line_count, sizeof *map->lines);
    game->sectors = importer_keep(job, map->sectors, map->sector_count, sizeof *map->sectors);
    if (!game->job.name || !game->lines || !game->sectors ||
        !(ARRAY_RESIZE(game->things, map->thing_count) || FAIL_MEMORY(job->error))) {
        return NULL;
    }
    for (uint32_t i = 0; i < map->thing_count; i++) {
        game->things.at[i] = map->things[i];
    }
    game->map = *map;
    game->map.lines = game->lines;
    game->map.sectors = game->sectors;
    game->map.things = game->things.at;
    return &game->map;
}

void doom_map_free(dio_doom_map *map) {
    changing_map *game = (changing_map *)map;
    if (game) {
        level_free(game->level);
        ARRAY_FREE(game->things);
        ARRAY_FREE(game->job.handles);
    }
}

static bool same_name(const char *a, const char *b) {
    return wad_name_of(a) == wad_name_of(b);
}

// Walls that only touch the sector at a corner have vertices at its heights too.
static void reshape_neighbours(doom_level *level, uint32_t sector) {
    const dio_doom_map *map = &level->map;
    const index_groups *sides = &level->plan.sides;
    for (uint32_t i = sides->starts[sector]; i < sides->starts[sector + 1]; i++) {
        uint32_t side = sides->members[i];
        uint32_t touching[MOST_SECTORS_AT_VERTEX + 1] = {map_side(map, side ^ 1)->sector};
        uint32_t vertex = map->lines[side / 2].vertices[side % 2];
        uint32_t count = 1 + floor_plan_sectors_at_vertex(&level->plan, map, vertex, touching + 1);
        for (uint32_t at = touching[0] == DIO_DOOM_NONE; at < count; at++) {
            level->sectors[touching[at]].reshaped = true;
        }
    }
}

static bool take_sectors(changing_map *game) {
    doom_level *level = game->level;
    for (uint32_t i = 0; i < level->map.sector_count; i++) {
        const dio_doom_sector *now = &game->sectors[i];
        dio_doom_sector *before = &level->map.sectors[i];
        if (!isfinite(now->floor + now->ceiling)) {
            return FAIL(&game->failure, DIO_BAD_ARGUMENT, "the heights of sector %u must be finite",
                        i);
        }
        if (now->floor != before->floor || now->ceiling != before->ceiling ||
            !same_name(now->floor_flat, before->floor_flat) ||
            !same_name(now->ceiling_flat, before->ceiling_flat)) {
            level->sectors[i].reshaped = true;
            reshape_neighbours(level, i);
        }
        level->sectors[i].relit = now->light != before->light || now->special != before->special;
        *before = *now;
    }
    return true;
}

static void take_sides(changing_map *game) {
    doom_level *level = game->level;
    for (uint32_t i = 0; i < 2 * level->map.line_count; i++) {
        const dio_doom_side *now = &game->lines[i / 2].sides[i % 2];
        dio_doom_side *before = &level->map.lines[i / 2].sides[i % 2];
        uint32_t sector = before->sector;
        if (sector != DIO_DOOM_NONE &&
            (now->x_offset != before->x_offset || now->y_offset != before->y_offset ||
             !same_name(now->upper, before->upper) || !same_name(now->lower, before->lower) ||
             !same_name(now->middle, before->middle))) {
            *before = *now;
            before->sector = sector;
            level->sectors[sector].reshaped = true;
        }
    }
}

static bool looks_the_same(const dio_doom_thing *a, const dio_doom_thing *b) {
    return a->x == b->x && a->y == b->y && a->lift == b->lift && a->angle == b->angle &&
           memcmp(a->sprite, b->sprite, sizeof a->sprite) == 0 && same_name(a->frames, b->frames) &&
           a->tics == b->tics && a->hangs == b->hangs && a->bright == b->bright &&
           a->spectre == b->spectre && a->hidden == b->hidden;
}

static void take_things(changing_map *game) {
    for (size_t i = 0; i < game->things.count; i++) {
        thing_state *state = &game->level->things.at[i];
        state->changed |= !looks_the_same(&game->things.at[i], &state->thing);
        state->thing = game->things.at[i];
    }
}

// The model's list of handles becomes the job's, so that new ones join it.
static bool adopt_handles(importer *job) {
    for (size_t i = job->handles.count; i < job->model->handle_count; i++) {
        if (!ARRAY_PUSH(job->handles, job->model->handles[i])) {
            return FAIL_MEMORY(job->error);
        }
    }
    return true;
}

static bool write_changes(changing_map *game) {
    importer *job = &game->job;
    if (!adopt_handles(job) || !take_sectors(game)) {
        return false;
    }
    take_sides(game);
    take_things(game);
    job->allowance = (uint64_t)LIMIT_SMALL_MODEL_BYTES * 8;
    bool written = level_write(job, game->level);
    job->model->handles = job->handles.at;
    job->model->handle_count = (uint32_t)job->handles.count;
    return written;
}

void dio_doom_update(dio_doom_map *map, dio_batch *batch) {
    changing_map *game = (changing_map *)map;
    if (!batch) {
        return;
    }
    if (!game) {
        dio_error error;
        error_set(&error, DIO_BAD_ARGUMENT, "there is no Doom map; load a WAD with keep_handles");
        batch_spoil(batch, &error);
        return;
    }
    game->job.batch = batch;
    if (game->failure.code == DIO_OK && !write_changes(game)) {
        error_prefix(&game->failure, "%s: %s", game->job.name, game->level->map.name);
    }
    if (game->failure.code != DIO_OK) {
        batch_spoil(batch, &game->failure);
    }
}

dio_doom_thing *dio_doom_add_thing(dio_doom_map *map) {
    changing_map *game = (changing_map *)map;
    if (!game || !ARRAY_RESERVE(game->level->things, game->things.count + 1) ||
        !ARRAY_PUSH(game->things, (dio_doom_thing){0})) {
        return NULL;
    }
    game->level->things.at[game->level->things.count++] = (thing_state){.changed = true};
    map->things = game->things.at;
    map->thing_count = (uint32_t)game->things.count;
    return &map->things[map->thing_count - 1];
}

uint32_t dio_doom_sector_at(const dio_doom_map *map, double x, double y) {
    uint64_t steps = 0;
    const changing_map *game = (const changing_map *)map;
    return game ? floor_plan_sector_at(&game->level->plan, x, y, &steps) : DIO_DOOM_NONE;
}
