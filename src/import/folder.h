// The rule for a model's other files: regular files in and below its own folder, or the one that
// the caller allows, once links are followed. Never a URL, a device or a pipe.
#pragma once

#include <limits.h>
#include <sys/stat.h>

#include "diorama/error.h"

typedef struct model_folder {
    char own[PATH_MAX];     // Where relative references start. Empty for a model with no folder.
    char allowed[PATH_MAX]; // Empty for none.
} model_folder;

// Either path may be NULL. A model with no path starts from the allowed folder.
bool folder_init(model_folder *folder, const char *model_path, const char *allowed,
                 dio_error *error);

// The same rule for references that start from the allowed folder.
model_folder folder_from_allowed(const model_folder *folder);

// What follows the folder in a real path that lies in or below it; otherwise NULL.
const char *path_below(const char *path, const char *folder);

// Whether the rule lets a real path be read.
bool folder_permits(const model_folder *folder, const char *path);

// The same for all of a file's names, and never zero.
static inline uint64_t file_identity(const struct stat *status) {
    return (status->st_ino ^ ((uint64_t)status->st_dev << 40)) | UINT64_C(1) << 63;
}

// The real path of a file that the model names and may read. References that were written on
// another machine are understood: backslashes, the wrong letter case, and a path that leads nowhere
// to a file that lies beside the model. The code is DIO_BAD_FILE where the rule forbids it.
bool folder_resolve(const model_folder *folder, const char *reference, char path[PATH_MAX],
                    dio_error *error);
