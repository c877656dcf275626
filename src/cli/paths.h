// The names of output files.
#pragma once

#include <limits.h>

#include "diorama/error.h"

// Whether the pattern holds {name}.
bool path_has_name(const char *pattern);

// Whether it holds a place for a frame's number: %d, or one with a width such as %04d.
bool path_has_number(const char *pattern);

// Puts the input's file name, less its folder and extension, for each {name}. With a `frame` that
// is not negative, it also fills each place for a number, and then reads %% as %.
bool path_expand(const char *pattern, const char *input, long frame, char path[PATH_MAX],
                 dio_error *error);

// What follows the last slash.
const char *path_file_name(const char *path);

// From the last dot of the file's name; empty if it has none.
const char *path_extension(const char *path);

// Whether the path's extension is one of those in the list, as in ".npy .exr", in any letter case.
bool path_is_one_of(const char *path, const char *extensions);

// Finds what would stop a file from being written there, without writing it.
bool path_check_writable(const char *path, dio_error *error);

// A file that is dropped on a terminal is pasted as its absolute path, bare or quoted for a shell.
// False if the text is anything else.
bool path_from_paste(const char *text, char path[PATH_MAX]);
