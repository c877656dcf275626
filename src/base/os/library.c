#include "base/os/library.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/vector.h"

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;

static bool find_symbols(library *functions, const char *file) {
    void *handle = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; handle && functions->symbols[i]; i++) {
        void *symbol = dlsym(handle, functions->symbols[i]);
        if (!symbol) {
            return false;
        }
        memcpy((char *)functions->pointers + i * sizeof symbol, (void *)&symbol, sizeof symbol);
    }
    return handle != NULL;
}

bool library_load(library *functions, const char *file, const char *purpose, dio_error *error) {
    pthread_mutex_lock(&loading);
    bool loaded = functions->loaded || find_symbols(functions, file);
    functions->loaded = loaded;
    pthread_mutex_unlock(&loading);
    return loaded || FAIL(error, DIO_UNSUPPORTED, "%s needs %s, which could not be loaded (%s)",
                          purpose, file, dlerror());
}

bool library_find(const char *file, char *path, size_t capacity) {
    Dl_info symbol;
    void *self = NULL;
    Dl_serinfo size;
    if (!dladdr1(&loading, &symbol, &self, RTLD_DL_LINKMAP) ||
        dlinfo(self, RTLD_DI_SERINFOSIZE, &size) != 0) {
        return false;
    }
    Dl_serinfo *folders = malloc(MAX(size.dls_size, sizeof size));
    if (!folders) {
        return false;
    }
    *folders = size;
    unsigned count = dlinfo(self, RTLD_DI_SERINFO, folders) == 0 ? folders->dls_cnt : 0;
    bool found = false;
    for (unsigned i = 0; i < count && !found; i++) {
        snprintf(path, capacity, "%s/%s", folders->dls_serpath[i].dls_name, file);
        found = access(path, R_OK) == 0;
    }
    free(folders);
    return found;
}

bool library_exists(const char *file) {
    char path[PATH_MAX];
    return library_find(file, path, sizeof path) || dlopen(file, RTLD_LAZY | RTLD_LOCAL);
}

typedef struct loaded_path {
    size_t skipped; // How many libraries come before it.
    char text[PATH_MAX];
} loaded_path;

static int copy_path(struct dl_phdr_info *loaded, size_t size, void *context) {
    (void)size;
    loaded_path *path = context;
    return path->skipped-- == 0 && snprintf(path->text, PATH_MAX, "%s", loaded->dlpi_name) >= 0;
}

void library_keep_those_with(const char *symbol) {
    // One at a time, since dlopen must not be called while the list is locked.
    loaded_path path = {0};
    for (size_t i = 1; dl_iterate_phdr(copy_path, &path); path.skipped = i++) {
        void *handle = dlopen(path.text, RTLD_LAZY | RTLD_NOLOAD);
        if (handle && !dlsym(handle, symbol)) {
            dlclose(handle);
        }
    }
}
