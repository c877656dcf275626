// The modules and programs that come with the library, in a folder named diorama beside it.
#pragma once

#include <limits.h>
#include <stdbool.h>

#define HOST_PROGRAM "diorama-host"

// Looks beside the file that holds this code. If that is a program, as it is when the library is
// linked statically, it also looks in the lib folder beside the program's own. A companion
// program finds the others too.
bool companion_find(const char *name, char path[PATH_MAX]);
