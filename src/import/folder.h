// The rule for a model's other files: regular files in and below its own folder, or the one that
// the caller allows, once links are followed. Never a URL, a device or a pipe.
#pragma once

#include <limits.h>

#include "diorama/error.h"

typedef struct model_folder {
    char own[PATH_MAX];     // Where relative references start. Empty for a model with no folder.
    char allowed[PATH_MAX]; // Empty for none.
} model_folder;

// Either path may be NULL. A model with no path starts from the allowed folder.
bool folder_init(model_folder *folder, const char *model_path, const char *allowed,
                 dio_error *error);

// The real path of a file that the model names and may read. References that were written on
// another machine are understood: backslashes, the wrong letter case, and a path that leads nowhere
// to a file that lies beside the model. The code is DIO_BAD_FILE where the rule forbids it.
bool folder_resolve(const model_folder *folder, const char *reference, char path[PATH_MAX],
                    dio_error *error);
