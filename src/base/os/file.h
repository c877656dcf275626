// Whole files. Messages name the path.
#pragma once

#include "diorama/error.h"

// The contents of a regular file as a blob. A device, a pipe, or a file past LIMIT_FILE_BYTES is
// refused without being read.
const void *file_read(const char *path, dio_error *error);

// Replaces the file in one step, so that it appears whole or not at all, and keeps its
// permissions. A path that names a device or a pipe is written to in place.
bool file_write(const char *path, const void *bytes, size_t size, dio_error *error);

// Makes a file that only this user can read, for a folder that others can write in. Whatever had
// the name is removed first, and a link is never followed.
bool file_write_private(const char *path, const void *bytes, size_t size, dio_error *error);

// The same for a POSIX shared-memory object. Whoever has the old one mapped keeps its contents.
bool file_write_shared(const char *name, const void *bytes, size_t size, dio_error *error);

// What follows the last slash, or all of the path.
const char *path_last_name(const char *path);

// Whether the path ends with `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);
