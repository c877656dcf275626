// A module's code. It is loaded from a copy, so that a rebuild cannot change it while it runs.
#pragma once

#include "diorama/module.h"

#define MODULE_FUNCTIONS(X) X(start) X(tick) X(event) X(save) X(stop)
#define MODULE_POINTER(name) __typeof__(dio_module_##name) *name; // NOLINT(*-macro-parentheses)

typedef struct module_code {
    MODULE_FUNCTIONS(MODULE_POINTER)
    void *library;
    int copy;
    char copy_path[48];
} module_code;

// Messages do not name the path. After a failure there is nothing to unload.
bool module_code_load(module_code *code, const char *path, dio_error *error);
void module_code_unload(module_code *code);
