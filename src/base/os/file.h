// Whole files. Messages name the path.
#pragma once

#include "diorama/error.h"

// The contents of a regular file as a blob. A device, a pipe, or a file past LIMIT_FILE_BYTES is
// refused without being read.
const void *file_read(const char *path, dio_error *error);

// Replaces the file in one step, so that it appears whole or not at all. A path that names a
// device or a pipe is written to in place.
bool file_write(const char *path, const void *bytes, size_t size, dio_error *error);

// Whether the path ends with `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);
