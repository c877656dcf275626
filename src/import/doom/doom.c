#include "import/doom/doom.h"

#include <math.h>
#include <stdio.h>

#include "base/blob.h"
#include "base/error.h"
#include "import/doom/changes.h"
#include "import/doom/thing_kinds.h"
#include "import/game/look.h"
#include "import/game/maps.h"

enum {
    EYE_HEIGHT = 41,
    // The game's view is 320 by 200, and 90 degrees wide. It was shown at 4 to 3.
    HALF_VIEW_ROWS = 100,
    HALF_VIEW_COLUMNS = 160,
};

#define PIXEL_ASPECT 1.2f

static bool is_whole_game(const importer *job) {
    return has_signature(importer_input(job), "IWAD");
}

bool doom_recognise(const importer *job) {
    return is_whole_game(job) || has_signature(importer_input(job), "PWAD");
}

// Finds the marker of the map that the options choose.
static bool choose_map(importer *job, const wad *archive, uint32_t *marker) {
    uint32_t count = 0;
    for (size_t i = 0; i < archive->lumps.count; i++) {
        count += map_starts_at(archive, i);
    }
    const char **names = IMPORTER_NEW(job, job->description, const char *, count);
    uint32_t *markers = IMPORTER_NEW(job, job->description, uint32_t, count);
    count = 0;
    for (uint32_t i = 0; names && markers && i < archive->lumps.count; i++) {
        if (map_starts_at(archive, i)) {
            markers[count] = i;
            names[count] = importer_keep_name(job, wad_text_of(archive->lumps.at[i].name).text);
            names = names[count++] ? names : NULL;
        }
    }
    uint32_t chosen = 0;
    if (!names || !markers || !game_choose_map(job, names, count, &chosen)) {
        return false;
    }
    *marker = markers[chosen];
    return true;
}

static bool find_game_wad(const importer *job, const char *name, char path[PATH_MAX]) {
    static const char *const folders[] = {"", "/usr/share/games/doom/", "/usr/share/doom/",
                                          "/usr/local/share/games/doom/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char reference[64];
        snprintf(reference, sizeof reference, "%s%s", folders[i], name);
        if (folder_resolve(&job->folder, reference, path, NULL)) {
            return true;
        }
    }
    model_folder allowed = folder_from_allowed(&job->folder);
    return folder_resolve(&allowed, name, path, NULL);
}

static bool has_lump(const wad *archive, const char *name) {
    return wad_find(archive, WAD_GENERAL, wad_name_of(name));
}

// Puts the game's WAD under a patch. A map's name tells which game it is for.
static bool lay_over_game(importer *job, doom_level *level) {
    static const char *const games[2][5] = {
        {"doom2.wad", "freedoom2.wad", "plutonia.wad", "tnt.wad", "freedm.wad"},
        {"doom.wad", "doomu.wad", "freedoom1.wad", "doom1.wad", "freedoom2.wad"},
    };
    bool has_episodes = level->map.name[0] == 'E' && level->map.name[2] == 'M';
    const char *const *names = games[has_episodes];
    for (size_t i = 0; i < COUNT_OF(games[0]); i++) {
        char path[PATH_MAX];
        if (find_game_wad(job, names[i], path)) {
            const void *file = level->game_file = importer_read_path(job, path);
            wad_free(&level->archive);
            return file &&
                   (wad_add_file(&level->archive, file, blob_size(file), job->error) ||
                    FAIL_AT(job->error, "%s", names[i])) &&
                   wad_add_file(&level->archive, job->bytes, job->size, job->error);
        }
    }
    return (has_lump(&level->archive, "PLAYPAL") && has_lump(&level->archive, "TEXTURE1")) ||
           FAIL(job->error, DIO_IO,
                "this patch needs its game's WAD, such as %s or %s; put one beside it, or name its "
                "folder (often /usr/share/games/doom) with --allow-folder (allowed_folder)",
                names[0], has_episodes ? "freedoom1.wad" : "freedoom2.wad");
}

// A game reads pictures long after the import, and so needs bytes that last.
static bool keep_file(importer *job, doom_level *level) {
    void *copy = blob_new(job->size);
    level->own_file = copy;
    if (!copy) {
        return FAIL_MEMORY(job->error);
    }
    job->bytes = memcpy(copy, job->bytes, job->size);
    return true;
}

static bool read_level(importer *job, doom_level *level) {
    uint32_t marker = 0;
    if ((job->options.keep_handles && !keep_file(job, level)) ||
        !wad_add_file(&level->archive, job->bytes, job->size, job->error) ||
        !choose_map(job, &level->archive, &marker)) {
        return false;
    }
    if (!doom_map_read(job, &level->memory, &level->archive, marker, &level->map)) {
        return FAIL_AT(job->error, "%s", level->map.name);
    }
    return (is_whole_game(job) || lay_over_game(job, level)) &&
           (has_lump(&level->archive, "PLAYPAL") ||
            FAIL(job->error, DIO_BAD_FILE, "lump PLAYPAL is missing"));
}

// The last start for player 1 is the one that counts. Without one, any thing in the map will do.
static const thing_state *find_start(const doom_level *level) {
    const thing_state *start = NULL;
    int best = 0;
    for (size_t i = 0; i < level->things.count; i++) {
        const thing_state *at = &level->things.at[i];
        int rank = at->thing.type == THING_PLAYER_START
                       ? 3
                       : 1 + (at->thing.type == THING_DEATHMATCH_START);
        if (at->sector != DIO_DOOM_NONE && rank >= best) {
            start = at;
            best = rank;
        }
    }
    return start;
}

static bool stage(importer *job, const doom_level *level) {
    const thing_state *start = find_start(level);
    float eye[3] = {0};
    if (start) {
        const dio_doom_sector *room = &level->map.sectors[start->sector];
        float height = fminf(room->floor + EYE_HEIGHT, room->ceiling - 4);
        game_to_metres((float[]){start->thing.x, start->thing.y, height}, eye);
    }
    float fov = 2 * atanf((float)HALF_VIEW_ROWS / HALF_VIEW_COLUMNS);
    dio_camera *camera = game_stage_level(job, eye, start ? start->thing.angle : 0, fov);
    if (camera) {
        camera->pixel_aspect = PIXEL_ASPECT;
        job->model->camera_count = start != NULL;
    }
    return camera != NULL;
}

static bool list_nodes(importer *job, const doom_level *level) {
    uint32_t sector_count = level->map.sector_count;
    dio_model_node *nodes = IMPORTER_NEW(job, job->description, dio_model_node, level->label_count);
    for (uint32_t i = 0; nodes && i < level->label_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s %u", i < sector_count ? "sector" : "thing",
                 i < sector_count ? i : i - sector_count);
        nodes[i] = (dio_model_node){importer_keep_name(job, name), level->first_key + i,
                                    level->first_label + i};
        nodes = nodes[i].name ? nodes : NULL;
    }
    job->model->nodes = nodes;
    job->model->node_count = level->label_count;
    return nodes != NULL;
}

bool doom_import(importer *job) {
    job->model->format = is_whole_game(job) ? "Doom IWAD" : "Doom PWAD";
    if (job->options.skill > 5) {
        return FAIL(job->error, DIO_BAD_ARGUMENT, "the skill is %u, and must be from 1 to 5",
                    job->options.skill);
    }
    doom_level *level = IMPORTER_NEW(job, job->description, doom_level, 1);
    if (!level) {
        return false;
    }
    bool done = read_level(job, level) && level_prepare(job, level) && level_write(job, level) &&
                list_nodes(job, level) && stage(job, level);
    if (done && job->options.keep_handles) {
        job->model->doom = doom_map_hand_over(job, level);
        done = job->model->doom != NULL;
    }
    if (!job->model->doom) {
        level_free(level);
    }
    return done;
}
