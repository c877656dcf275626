#include "base/os/companion.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/array.h"

static const char *const places[] = {"diorama", "../lib/diorama", "../diorama"};

bool companion_find(const char *name, char path[PATH_MAX]) {
    Dl_info symbol;
    struct link_map *owner = NULL;
    bool in_library = dladdr1((const void *)places, &symbol, (void **)&owner, RTLD_DL_LINKMAP) &&
                      owner->l_name[0] != 0;
    char folder[PATH_MAX];
    if (!realpath(in_library ? owner->l_name : "/proc/self/exe", folder)) {
        return false;
    }
    *strrchr(folder, '/') = 0;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (snprintf(path, PATH_MAX, "%s/%s/%s", folder, places[i], name) < PATH_MAX &&
            access(path, R_OK) == 0) {
            return true;
        }
    }
    return false;
}
