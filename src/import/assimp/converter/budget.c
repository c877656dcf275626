#include "budget.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "base/vector.h"
#include "import/folder.h"
#include "reply.h"

static uint64_t limit_of(int resource) {
    struct rlimit limit = {RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

static void set_limit(int resource, uint64_t value) {
    struct rlimit limit = {0};
    if (getrlimit(resource, &limit) == 0) {
        limit.rlim_cur = MIN(value, limit.rlim_max);
        setrlimit(resource, &limit);
    }
}

static void lower_limit(int resource, uint64_t value) {
    set_limit(resource, MIN(value, limit_of(resource)));
}

// Zipped XML needs the most: a regular grid in 3MF takes about 100 times its size.
static void limit_memory(const budget *resources) {
    uint64_t for_small_files = (UINT64_C(64) << 20) + 1024 * resources->file_bytes;
    uint64_t for_large_files = (UINT64_C(1) << 30) + 128 * resources->file_bytes;
    uint64_t bytes = MIN(for_small_files, for_large_files);
    if (!CONVERTER_IS_SANITIZED) { // A sanitizer maps terabytes.
        set_limit(RLIMIT_DATA, MIN(bytes, resources->inherited_bytes));
    }
}

// The library keeps the time too; the limit here ends a converter that has lost its parent.
budget budget_begin(size_t size) {
    lower_limit(RLIMIT_CPU, converter_seconds(size) + 1);
    lower_limit(RLIMIT_CORE, 0);
    signal(SIGXFSZ, SIG_IGN);
    lower_limit(RLIMIT_FSIZE, 1 << 20); // Of what assimp prints.
    budget resources = {.inherited_bytes = limit_of(RLIMIT_DATA), .file_bytes = size};
    limit_memory(&resources);
    return resources;
}

void budget_add_file(budget *resources, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 ||
        id_map_get(&resources->files, file_identity(&status)) != ID_MAP_ABSENT) {
        return;
    }
    if (!id_map_put(&resources->files, file_identity(&status), 0)) {
        reply_out_of_memory();
    }
    resources->file_bytes += (uint64_t)status.st_size;
    limit_memory(resources);
}

void budget_allow_opening(bool allowed) {
    set_limit(RLIMIT_NOFILE, allowed ? RLIM_INFINITY : 0);
}
