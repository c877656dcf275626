#include "import/game/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/file.h"
#include "base/text.h"

enum {
    NUMBERED_ARCHIVES = 10,
    DEEPEST_SUBFOLDER = 3
};

typedef struct game_folder {
    model_folder rule;
    pak archives[NUMBERED_ARCHIVES];
    bool archives_opened;
} game_folder;

struct game_files {
    pak archive; // That the model came from.
    char inside[PAK_NAME_BYTES + 1];
    game_folder folders[2]; // The game's, and the allowed one.
    ARRAY(const void *) blobs;
    dio_error refusal; // Why a file that the current search met was not read.
    bool has_warned;
};

static void find_game_folder(const char *own, char game[PATH_MAX]) {
    static const char *const usual[] = {"maps", "progs", "models", "sprites"};
    snprintf(game, PATH_MAX, "%s", own);
    char *slash = strrchr(game, '/');
    for (int depth = 0; slash && depth < DEEPEST_SUBFOLDER; depth++) {
        *slash = 0;
        for (size_t i = 0; i < COUNT_OF(usual); i++) {
            if (text_same_in_any_case(slash + 1, usual[i])) {
                return;
            }
        }
        slash = strrchr(game, '/');
    }
    snprintf(game, PATH_MAX, "%s", own);
}

static struct game_files *files_of(importer *job) {
    if (!job->game && (job->game = calloc(1, sizeof *job->game))) {
        job->game->folders[0].rule = job->game->folders[1].rule = job->folder;
        find_game_folder(job->folder.own, job->game->folders[0].rule.own);
        memcpy(job->game->folders[1].rule.own, job->folder.allowed, PATH_MAX);
    }
    return job->game;
}

static bool read_from(importer *job, const model_folder *folder, const char *path,
                      reader *contents) {
    dio_error problem = {0};
    const void *blob = importer_read_file_in(job, folder, path, &problem);
    if (problem.code == DIO_BAD_FILE) {
        job->game->refusal = problem;
    }
    if (!blob || !ARRAY_PUSH(job->game->blobs, blob)) {
        blob_release(blob);
        return false;
    }
    *contents = reader_of(blob, blob_size(blob));
    return true;
}

static bool read_from_archive(const pak *archive, const char *path, reader *contents) {
    pak_entry entry;
    if (!pak_find(archive, path, &entry)) {
        return false;
    }
    *contents = entry.contents;
    return true;
}

static void open_archives(importer *job, game_folder *folder) {
    folder->archives_opened = true;
    for (int i = 0; i < NUMBERED_ARCHIVES; i++) {
        char name[24];
        snprintf(name, sizeof name, "pak%d.pak", i);
        reader file;
        dio_error problem;
        if (read_from(job, &folder->rule, name, &file) &&
            !pak_open(&folder->archives[i], file.bytes, file.size, &problem)) {
            importer_warn(job, "%s is left out: %s", name, problem.message);
        }
    }
}

// Later archives replace what is in earlier ones.
static bool read_from_game(importer *job, game_folder *folder, const char *path, reader *contents) {
    if (read_from(job, &folder->rule, path, contents)) {
        return true;
    }
    if (!folder->archives_opened) {
        open_archives(job, folder);
    }
    for (int i = NUMBERED_ARCHIVES - 1; i >= 0; i--) {
        if (read_from_archive(&folder->archives[i], path, contents)) {
            return true;
        }
    }
    return false;
}

// A refusal matters only if the file was found nowhere else, and one warning tells what to do.
static bool end_search(importer *job, bool found) {
    struct game_files *files = job->game;
    if (!found && files->refusal.code != DIO_OK && !files->has_warned) {
        importer_warn(job, "%s", files->refusal.message);
        files->has_warned = true;
    }
    files->refusal.code = DIO_OK;
    return found;
}

bool game_find_file(importer *job, const char *path, reader *contents) {
    struct game_files *files = files_of(job);
    return files && end_search(job, read_from_archive(&files->archive, path, contents) ||
                                        read_from(job, &job->folder, path, contents) ||
                                        read_from_game(job, &files->folders[0], path, contents) ||
                                        read_from_game(job, &files->folders[1], path, contents));
}

bool game_find_companion(importer *job, const char *ending, reader *contents) {
    struct game_files *files = files_of(job);
    if (!files) {
        return false;
    }
    const char *own = files->archive.bytes ? files->inside : path_last_name(job->name);
    const char *dot = strrchr(path_last_name(own), '.');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", (int)(dot ? (size_t)(dot - own) : strlen(own)), own,
             ending);
    return end_search(job, read_from_archive(&files->archive, path, contents) ||
                               read_from(job, &job->folder, path, contents));
}

const char *game_archive_colon(const char *path) {
    static const char mark[] = ".pak:";
    const char *found = strcasestr(path, mark);
    return found && access(path, F_OK) != 0 ? found + strlen(mark) - 1 : NULL;
}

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

static bool find_map(importer *job, const pak *archive, bool chooses, pak_entry *found) {
    const char **names = IMPORTER_NEW(job, job->description, const char *, archive->count + 1);
    uint32_t *entries = IMPORTER_NEW(job, job->description, uint32_t, archive->count + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; names && entries && i < archive->count; i++) {
        pak_entry entry = pak_entry_at(archive, i);
        if (is_map(entry.name)) {
            *strrchr(entry.name, '.') = 0;
            entries[count] = i;
            names[count] = importer_keep_name(job, path_last_name(entry.name));
            names = names[count++] ? names : NULL;
        }
    }
    job->model->maps = names;
    job->model->map_count = count;
    uint32_t chosen = 0;
    if (!names || !entries || (chooses && !game_choose_map(job, names, count, &chosen))) {
        return false;
    }
    if (chooses) {
        *found = pak_entry_at(archive, entries[chosen]);
    }
    return true;
}

bool game_enter_archive(importer *job, const char *inside) {
    struct game_files *files = files_of(job);
    pak_entry entry;
    if (!(files || FAIL_MEMORY(job->error)) ||
        !pak_open(&files->archive, job->bytes, job->size, job->error) ||
        !find_map(job, &files->archive, !inside, &entry)) {
        return false;
    }
    if (inside && !pak_find(&files->archive, inside, &entry)) {
        return FAIL(job->error, DIO_IO, "the archive holds no file of that path");
    }
    memcpy(files->inside, entry.name, sizeof files->inside);
    job->bytes = entry.contents.bytes;
    job->size = entry.contents.size;
    return true;
}

void game_files_free(importer *job) {
    if (job->game) {
        for (size_t i = 0; i < job->game->blobs.count; i++) {
            blob_release(job->game->blobs.at[i]);
        }
        free((void *)job->game->blobs.at);
        free(job->game);
    }
}
