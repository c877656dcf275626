#include "base/os/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

#include "base/error.h"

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
