#include "watch.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "paths.h"
#include "text.h"

enum {
    QUIET_MILLISECONDS = 100
};

typedef struct watched {
    int folder;
    char name[NAME_MAX + 1];
} watched;

struct watch {
    dio_target *target;
    dio_event event;
    int changes;
    int stop;
    pthread_t thread;
    pthread_mutex_t lock; // Over the files.
    watched *files;
    size_t count;
};

static bool same_stem(const char *a, const char *b) {
    size_t length = (size_t)(path_extension(a) - a);
    return length == (size_t)(path_extension(b) - b) && memcmp(a, b, length) == 0;
}

static bool read_changes(watch *watcher) {
    alignas(struct inotify_event) char bytes[4096];
    ssize_t size = read(watcher->changes, bytes, sizeof bytes);
    bool changed = false;
    pthread_mutex_lock(&watcher->lock);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *change = (const struct inotify_event *)(bytes + at);
        for (size_t i = 0; change->len > 0 && i < watcher->count; i++) {
            const watched *file = &watcher->files[i];
            changed =
                changed || (change->wd == file->folder && same_stem(change->name, file->name));
        }
        at += (ssize_t)(sizeof *change + change->len);
    }
    pthread_mutex_unlock(&watcher->lock);
    return changed;
}

static void *wait_for_changes(void *user) {
    watch *watcher = user;
    struct pollfd files[] = {{watcher->changes, POLLIN}, {watcher->stop, POLLIN}};
    for (bool changed = false; !files[1].revents;) {
        int ready = poll(files, COUNT_OF(files), changed ? QUIET_MILLISECONDS : -1);
        if (ready == 0) {
            dio_post_event(watcher->target, &watcher->event);
        }
        changed = ready != 0 && (read_changes(watcher) || changed);
    }
    return NULL;
}

// Editors and exporters replace a file, so it is its folder that is watched.
static bool add_file(watch *watcher, const char *path) {
    char outer[PATH_MAX];
    char real[PATH_MAX];
    snprintf(outer, sizeof outer, "%.*s", (int)strcspn(path, ":"), path); // ARCHIVE:path/inside
    if (!realpath(path, real) && !realpath(outer, real)) {
        return true; // It is not a file, as standard input is not.
    }
    char *name = strrchr(real, '/') + 1;
    watched *file = &watcher->files[watcher->count++];
    snprintf(file->name, sizeof file->name, "%s", name);
    *name = '\0';
    file->folder = inotify_add_watch(watcher->changes, real, IN_CLOSE_WRITE | IN_MOVED_TO);
    return file->folder >= 0;
}

static void release(watch *watcher) {
    if (watcher->changes >= 0) {
        close(watcher->changes);
    }
    if (watcher->stop >= 0) {
        close(watcher->stop);
    }
    pthread_mutex_destroy(&watcher->lock);
    free(watcher->files);
    free(watcher);
}

static bool cannot_watch(int cause, dio_error *error) {
    return FAIL(error, "changes to the file cannot be watched: %s", strerror(cause));
}

watch *watch_start(dio_target *target, const dio_event *event, dio_error *error) {
    watch *watcher = calloc(1, sizeof *watcher);
    if (!watcher) {
        describe_failure(error, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&watcher->lock, NULL);
    watcher->target = target;
    watcher->event = *event;
    watcher->changes = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    watcher->stop = eventfd(0, EFD_CLOEXEC);
    bool started = watcher->changes >= 0 && watcher->stop >= 0;
    int cause = started ? pthread_create(&watcher->thread, NULL, wait_for_changes, watcher) : errno;
    if (cause != 0) {
        cannot_watch(cause, error);
        release(watcher);
        return NULL;
    }
    return watcher;
}

bool watch_set_files(watch *watcher, const char *const *paths, size_t count, dio_error *error) {
    watched *files = calloc(count + 1, sizeof *files);
    if (!files) {
        return FAIL(error, "out of memory");
    }
    pthread_mutex_lock(&watcher->lock);
    free(watcher->files);
    watcher->files = files;
    watcher->count = 0;
    bool added = true;
    for (size_t i = 0; added && i < count; i++) {
        added = add_file(watcher, paths[i]) || cannot_watch(errno, error);
    }
    pthread_mutex_unlock(&watcher->lock);
    return added;
}

void watch_stop(watch *watcher) {
    if (watcher) {
        eventfd_write(watcher->stop, 1);
        pthread_join(watcher->thread, NULL);
        release(watcher);
    }
}
