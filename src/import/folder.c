#include "import/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"
#include "base/error.h"
#include "base/os/file.h"
#include "base/text.h"

bool folder_init(model_folder *folder, const char *model_path, const char *allowed,
                 dio_error *error) {
    folder->own[0] = folder->allowed[0] = 0;
    if (allowed && !realpath(allowed, folder->allowed)) {
        return FAIL(error, DIO_BAD_ARGUMENT, "the allowed folder %s: %s", allowed, strerror(errno));
    }
    if (!model_path) {
        memcpy(folder->own, folder->allowed, sizeof folder->own);
        return true;
    }
    const char *slash = strrchr(model_path, '/');
    char parent[PATH_MAX];
    snprintf(parent, sizeof parent, "%.*s.", slash ? (int)(slash - model_path) + 1 : 0, model_path);
    if (!realpath(parent, folder->own)) {
        folder->own[0] = 0; // The name of a model in memory need not lead anywhere.
    }
    return true;
}

model_folder folder_from_allowed(const model_folder *folder) {
    model_folder moved = *folder;
    memcpy(moved.own, folder->allowed, sizeof moved.own);
    return moved;
}

const char *path_below(const char *path, const char *folder) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    bool is_below = *folder && strncmp(path, folder, length) == 0 && path[length] == '/';
    return is_below ? path + length + 1 : NULL;
}

bool folder_permits(const model_folder *folder, const char *path) {
    return path_below(path, folder->own) || path_below(path, folder->allowed);
}

// Respells the path's last name, which starts at `name`, as its folder has it.
static bool match_last_name(char *path, char *name) {
    name[-1] = 0;
    DIR *listing = opendir(path);
    name[-1] = '/';
    if (!listing) {
        return false;
    }
    const struct dirent *entry = readdir(listing);
    while (entry && !text_same_in_any_case(entry->d_name, name)) {
        entry = readdir(listing);
    }
    if (entry) {
        memcpy(name, entry->d_name, strlen(name));
    }
    closedir(listing);
    return entry != NULL;
}

static void match_letter_case(char *path, size_t start) {
    bool found = true;
    for (char *name = path + start; found && *name;) {
        char *end = strchrnul(name, '/');
        char separator = *end;
        *end = 0;
        found = access(path, F_OK) == 0 || match_last_name(path, name);
        *end = separator;
        name = end + (separator != 0);
    }
}

static bool find_below(const char *folder, const char *place, const char *relative,
                       char path[PATH_MAX]) {
    char joined[PATH_MAX];
    if (!*folder || snprintf(joined, PATH_MAX, "%s/%s%s", folder, place, relative) >= PATH_MAX) {
        return false;
    }
    if (realpath(joined, path)) {
        return true;
    }
    match_letter_case(joined, strlen(folder) + 1);
    return realpath(joined, path) != NULL;
}

static bool find(const model_folder *folder, const char *reference, char path[PATH_MAX]) {
    bool absolute = reference[0] == '/';
    if (absolute ? realpath(reference, path) && folder_permits(folder, path)
                 : find_below(folder->own, "", reference, path)) {
        return true;
    }
    static const char *const usual_places[] = {"", "textures/"};
    for (size_t i = 0; i < COUNT_OF(usual_places); i++) {
        if (find_below(folder->own, usual_places[i], path_last_name(reference), path)) {
            return true;
        }
    }
    return absolute && realpath(reference, path);
}

bool folder_resolve(const model_folder *folder, const char *reference, char path[PATH_MAX],
                    dio_error *error) {
    static const char file_scheme[] = "file://";
    const char *start = reference;
    if (text_starts_in_any_case(reference, file_scheme)) {
        start += strlen(file_scheme);
    } else if (strstr(reference, "://")) {
        return FAIL(error, DIO_BAD_FILE,
                    "%.200s is a URL, and a model may only name files in its own folder",
                    reference);
    }
    char plain[PATH_MAX];
    bool fits = snprintf(plain, sizeof plain, "%s", start) < PATH_MAX;
    for (char *slash = strchr(plain, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    if (!fits || !find(folder, plain, path)) {
        return FAIL(error, DIO_IO, "%.200s was not found%s", reference,
                    *folder->own ? "" : ", since the model has no folder; give it a path");
    }
    if (!folder_permits(folder, path)) {
        return FAIL(error, DIO_BAD_FILE,
                    "%.200s lies outside the model's folder; to read it, name a folder that holds "
                    "it with --allow-folder (allowed_folder)",
                    reference);
    }
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return FAIL(error, DIO_BAD_FILE, "%.200s is a folder, a device or a pipe, not a file",
                    reference);
    }
    return true;
}
