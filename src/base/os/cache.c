#include "base/os/cache.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "base/blob.h"
#include "base/os/file.h"

typedef struct cache_file {
    uint64_t checksum; // Of `data`, seeded with the key, so a renamed file does not pass.
    uint8_t data[];
} cache_file;

static bool find_path(const char *kind, uint64_t key, char path[PATH_MAX]) {
    const char *folder = getenv("XDG_CACHE_HOME");
    bool in_home = !folder || folder[0] != '/';
    folder = in_home ? getenv("HOME") : folder;
    return folder && folder[0] == '/' &&
           snprintf(path, PATH_MAX, "%s%s/diorama/%s-%016" PRIx64, folder, in_home ? "/.cache" : "",
                    kind, key) < PATH_MAX;
}

static void make_folders_of(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

// Drivers trust the data that they are given, so damage must stop here.
static const cache_file *read_intact(const char *path, uint64_t key) {
    const cache_file *file = file_read(path, NULL);
    if (file && blob_size(file) > sizeof *file &&
        file->checksum == XXH3_64bits_withSeed(file->data, blob_size(file) - sizeof *file, key)) {
        return file;
    }
    blob_release(file);
    return NULL;
}

const void *cache_read(const char *kind, uint64_t key) {
    char path[PATH_MAX];
    const cache_file *file = find_path(kind, key, path) ? read_intact(path, key) : NULL;
    void *data = file ? blob_new(blob_size(file) - sizeof *file) : NULL;
    if (data) {
        memcpy(data, file->data, blob_size(data));
    }
    blob_release(file);
    return data;
}

void cache_write(const char *kind, uint64_t key, const void *bytes, size_t size) {
    char path[PATH_MAX];
    cache_file *file = find_path(kind, key, path) ? malloc(sizeof *file + size) : NULL;
    if (!file) {
        return;
    }
    file->checksum = XXH3_64bits_withSeed(bytes, size, key);
    memcpy(file->data, bytes, size);
    const cache_file *stored = read_intact(path, key);
    if (!stored || stored->checksum != file->checksum) {
        make_folders_of(path);
        file_write(path, file, sizeof *file + size, NULL);
    }
    blob_release(stored);
    free(file);
}
