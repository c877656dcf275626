#include "import/game/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/os/file.h"
#include "base/text.h"
#include "import/game/maps.h"

enum {
    NUMBERED_ARCHIVES = 10,
    DEEPEST_SUBFOLDER = 3,
    MARKING_SUBFOLDERS = 4, // Of GAME_SUBFOLDERS, those that mark the folder above as a game's.
};

static const char *const GAME_SUBFOLDERS[] = {"maps",    "progs", "models",
                                              "sprites", "gfx",   "textures"};
static const char *const GAME_EXTENSIONS[] = {".bsp", ".mdl", ".spr", ".wad",
                                              ".pak", ".lmp", ".tga"};

typedef struct game_folder {
    model_folder rule;
    bool is_guessed; // It lies above the folders that the model may read all of.
    pak archives[NUMBERED_ARCHIVES];
    bool archives_opened;
} game_folder;

struct game_files {
    pak archive; // That the model came from.
    char inside[PAK_NAME_BYTES + 1];
    game_folder own, game, allowed;
    ARRAY(const void *) blobs;
    dio_error refusal; // Why a file that the current search met was not read.
    bool has_warned;
};

static void find_game_folder(const char *own, char game[PATH_MAX]) {
    snprintf(game, PATH_MAX, "%s", own);
    char *slash = strrchr(game, '/');
    for (int depth = 0; slash && depth < DEEPEST_SUBFOLDER; depth++) {
        *slash = 0;
        for (size_t i = 0; i < MARKING_SUBFOLDERS; i++) {
            if (text_same_in_any_case(slash + 1, GAME_SUBFOLDERS[i])) {
                return;
            }
        }
        slash = strrchr(game, '/');
    }
    snprintf(game, PATH_MAX, "%s", own);
}

static struct game_files *files_of(importer *job) {
    struct game_files *files = job->game;
    if (!files && (files = job->game = calloc(1, sizeof *files))) {
        files->own.rule = files->game.rule = job->folder;
        files->allowed.rule = folder_from_allowed(&job->folder);
        find_game_folder(job->folder.own, files->game.rule.own);
        files->game.is_guessed = strcmp(files->game.rule.own, job->folder.own) != 0;
    }
    return files;
}

// `path` starts from the game's folder.
static bool is_game_file(const char *path) {
    size_t length = strcspn(path, "/\\");
    bool is_in_place = path[length] == 0;
    for (size_t i = 0; i < COUNT_OF(GAME_SUBFOLDERS); i++) {
        is_in_place |= length == strlen(GAME_SUBFOLDERS[i]) &&
                       text_starts_in_any_case(path, GAME_SUBFOLDERS[i]);
    }
    bool is_of_kind = false;
    for (size_t i = 0; i < COUNT_OF(GAME_EXTENSIONS); i++) {
        is_of_kind |= path_has_extension(path, GAME_EXTENSIONS[i]);
    }
    return is_in_place && is_of_kind && !strstr(path, "../") && !strstr(path, "..\\");
}

// The reference is judged first, so that no warning tells whether some other file exists, and then
// the real path, since a link may lead anywhere.
static bool resolve(importer *job, const game_folder *folder, const char *reference,
                    char path[PATH_MAX]) {
    if (!folder->is_guessed || is_game_file(reference)) {
        if (!folder_resolve(&folder->rule, reference, path, job->error)) {
            return false;
        }
        if (folder_permits(&job->folder, path) ||
            is_game_file(path_below(path, folder->rule.own))) {
            return true;
        }
    }
    return FAIL(job->error, DIO_BAD_FILE,
                "%.200s is not of a kind or in a place that games use; to read it, name its game's "
                "folder with --allow-folder (allowed_folder)",
                reference);
}

static bool read_from(importer *job, const game_folder *folder, const char *reference,
                      reader *contents) {
    struct game_files *files = job->game;
    char path[PATH_MAX];
    bool is_there = resolve(job, folder, reference, path);
    const void *blob = is_there ? importer_read_path(job, path) : NULL;
    if (blob && (ARRAY_PUSH(files->blobs, blob) || FAIL_MEMORY(job->error))) {
        *contents = reader_of(blob, blob_size(blob));
        return true;
    }
    if (is_there || job->error->code != DIO_IO) {
        files->refusal = *job->error;
    }
    *job->error = (dio_error){0};
    blob_release(blob);
    return false;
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
        if (read_from(job, folder, name, &file) &&
            !pak_open(&folder->archives[i], file, &problem)) {
            importer_warn(job, "%s is left out: %s", name, problem.message);
        }
    }
}

// Later archives replace what is in earlier ones.
static bool read_from_game(importer *job, game_folder *folder, const char *path, reader *contents) {
    if (read_from(job, folder, path, contents)) {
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
                                        read_from(job, &files->own, path, contents) ||
                                        read_from_game(job, &files->game, path, contents) ||
                                        read_from_game(job, &files->allowed, path, contents));
}

bool game_find_companion(importer *job, const char *ending, reader *contents) {
    struct game_files *files = files_of(job);
    if (!files) {
        return false;
    }
    const char *own = files->archive.file.bytes ? files->inside : path_last_name(job->name);
    const char *dot = strrchr(path_last_name(own), '.');
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", (int)(dot ? (size_t)(dot - own) : strlen(own)), own,
             ending);
    return end_search(job, read_from_archive(&files->archive, path, contents) ||
                               read_from(job, &files->own, path, contents));
}

const char *game_archive_colon(const char *path) {
    static const char mark[] = ".pak:";
    const char *found = strcasestr(path, mark);
    return found && access(path, F_OK) != 0 ? found + strlen(mark) - 1 : NULL;
}

bool game_enter_archive(importer *job, const char *inside) {
    struct game_files *files = files_of(job);
    pak_entry entry;
    if (!(files || FAIL_MEMORY(job->error)) ||
        !pak_open(&files->archive, importer_input(job), job->error) ||
        !game_choose_entry(job, &files->archive, inside, &entry)) {
        return false;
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
        ARRAY_FREE(job->game->blobs);
        free(job->game);
    }
}
