#include "base/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/blob.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/os/descriptor.h"
#include "base/text.h"

static bool fail_with_errno(const char *path, dio_error *error) {
    error_set(error, DIO_IO, "%s", strerror(errno));
    return FAIL_AT(error, "%s", path);
}

static bool check_readable(int file, const char *path, size_t *size, dio_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0) {
        return fail_with_errno(path, error);
    }
    if (!S_ISREG(status.st_mode)) {
        return FAIL(error, DIO_IO, "%s: this is %s, not a file", path,
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
    }
    if (status.st_size > LIMIT_FILE_BYTES) {
        return FAIL(error, DIO_PAST_LIMIT, "%s: the file has %lld bytes, and the limit is %d", path,
                    (long long)status.st_size, LIMIT_FILE_BYTES);
    }
    *size = (size_t)status.st_size;
    return true;
}

static const void *read_all(int file, const char *path, size_t size, dio_error *error) {
    char *bytes = blob_new(size);
    if (!bytes) {
        error_set(error, DIO_OUT_OF_MEMORY, "%s: out of memory for its %zu bytes", path, size);
        return NULL;
    }
    errno = EIO; // For a file that shrinks while it is read.
    if (descriptor_read(file, bytes, size, NULL) != size) {
        fail_with_errno(path, error);
        blob_release(bytes);
        return NULL;
    }
    return bytes;
}

const void *file_read(const char *path, dio_error *error) {
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0) {
        fail_with_errno(path, error);
        return NULL;
    }
    size_t size = 0;
    const void *bytes =
        check_readable(file, path, &size, error) ? read_all(file, path, size, error) : NULL;
    close(file);
    return bytes;
}

// On failure errno says why.
static bool write_and_close(int file, const char *bytes, size_t size) {
    if (descriptor_write(file, false, bytes, size, -1)) {
        return close(file) == 0;
    }
    int cause = errno;
    close(file);
    errno = cause;
    return false;
}

// Opens a new file in the folder of `path`, since renaming is only atomic within one file system.
static int open_beside(const char *path, char name[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash - path) + 1 : 0;
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, PATH_MAX, "%.*s.diorama-%d-%u.tmp", folder_length, path, getpid(), attempt);
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST || attempt > 1000) {
            return file;
        }
    }
}

bool file_write(const char *path, const void *bytes, size_t size, dio_error *error) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        int file = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
        return (file >= 0 && write_and_close(file, bytes, size)) || fail_with_errno(path, error);
    }
    char resolved[PATH_MAX];
    const char *target = realpath(path, resolved) ? resolved : path; // Links are kept.
    char temporary[PATH_MAX];
    int file = open_beside(target, temporary);
    if (file < 0) {
        return fail_with_errno(path, error);
    }
    if (exists) {
        fchmod(file, status.st_mode & ACCESSPERMS); // Some file systems have none to keep.
    }
    if (!write_and_close(file, bytes, size) || rename(temporary, target) != 0) {
        fail_with_errno(path, error);
        unlink(temporary);
        return false;
    }
    return true;
}

enum {
    NEW_PRIVATE_FILE = O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC
};

static bool fill_or_remove(int file, const char *name, int (*remove_name)(const char *),
                           const void *bytes, size_t size, dio_error *error) {
    if (file >= 0 && write_and_close(file, bytes, size)) {
        return true;
    }
    fail_with_errno(name, error);
    if (file >= 0) {
        remove_name(name);
    }
    return false;
}

bool file_write_private(const char *path, const void *bytes, size_t size, dio_error *error) {
    unlink(path);
    return fill_or_remove(open(path, NEW_PRIVATE_FILE, 0600), path, unlink, bytes, size, error);
}

// Writing saves a fault for each page, and a full file system gives an error in place of SIGBUS.
bool file_write_shared(const char *name, const void *bytes, size_t size, dio_error *error) {
    shm_unlink(name);
    return fill_or_remove(shm_open(name, NEW_PRIVATE_FILE, 0600), name, shm_unlink, bytes, size,
                          error);
}

const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    return length >= wanted && text_same_in_any_case(path + length - wanted, extension);
}
