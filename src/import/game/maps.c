#include "import/game/maps.h"

#include "base/error.h"
#include "base/os/file.h"
#include "base/text.h"

bool game_choose_map(importer *job, const char *const *names, uint32_t count, uint32_t *chosen) {
    job->model->maps = names;
    job->model->map_count = count;
    const char *wanted = job->options.map;
    if (count == 0) {
        return FAIL(job->error, DIO_BAD_FILE, "the archive holds no map");
    }
    for (*chosen = 0; wanted && *chosen < count; ++*chosen) {
        if (text_same_in_any_case(names[*chosen], wanted)) {
            return true;
        }
    }
    return !wanted || importer_choose(job, "map", wanted, names, sizeof *names, count, chosen);
}

// Boxes of health and ammunition are stored as maps too, with names that start with "b_".
static bool is_map(const char *path) {
    return path_has_extension(path, ".bsp") && !text_starts_in_any_case(path_last_name(path), "b_");
}

// Gives the number of each map's entry, or NULL on failure.
static const uint32_t *list_maps(importer *job, const pak *archive) {
    const char **names = IMPORTER_NEW(job, job->description, const char *, archive->count);
    uint32_t *entries = IMPORTER_NEW(job, job->description, uint32_t, archive->count);
    uint32_t count = 0;
    for (uint32_t i = 0; names && entries && i < archive->count; i++) {
        pak_entry entry = pak_entry_at(archive, i);
        if (is_map(entry.name)) {
            *strrchr(entry.name, '.') = 0;
            entries[count] = i;
            names[count] = importer_keep_name(job, path_last_name(entry.name));
            if (!names[count++]) {
                return NULL;
            }
        }
    }
    job->model->maps = names;
    job->model->map_count = count;
    return names ? entries : NULL;
}

bool game_choose_entry(importer *job, const pak *archive, const char *inside, pak_entry *chosen) {
    const uint32_t *entries = list_maps(job, archive);
    if (entries && inside) {
        return pak_find(archive, inside, chosen) ||
               FAIL(job->error, DIO_IO, "the archive holds no file of that path");
    }
    uint32_t map = 0;
    if (!entries || !game_choose_map(job, job->model->maps, job->model->map_count, &map)) {
        return false;
    }
    *chosen = pak_entry_at(archive, entries[map]);
    return true;
}
