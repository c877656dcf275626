#include "base/os/shared_memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void *map(int descriptor, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

void *shared_memory_new(size_t size, int *descriptor) {
    // It counts as a file, and growing one past that limit raises a signal.
    struct rlimit files;
    if (getrlimit(RLIMIT_FSIZE, &files) == 0 && size > files.rlim_cur) {
        return NULL;
    }
    *descriptor = memfd_create("diorama", MFD_CLOEXEC);
    if (*descriptor < 0) {
        return NULL;
    }
    void *bytes = ftruncate(*descriptor, (off_t)size) == 0 ? map(*descriptor, size) : NULL;
    if (!bytes) {
        close(*descriptor);
    }
    return bytes;
}

void *shared_memory_map(int descriptor, size_t size) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || (size_t)status.st_size < size) {
        return NULL;
    }
    return map(descriptor, size);
}

void shared_memory_unmap(void *bytes, size_t size) {
    munmap(bytes, size);
}

void shared_memory_discard(void *bytes, size_t size) {
    madvise(bytes, size, MADV_REMOVE);
}
