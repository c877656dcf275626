// Watches files from a thread that sleeps until one changes.
#pragma once

#include "diorama/diorama.h"

typedef struct watch watch;

// Posts `event` to the target once a file has been written or replaced and then left alone for a
// moment. A file's companions, which differ from it only in their extension, count too.
watch *watch_start(dio_target *target, const dio_event *event, dio_error *error);

// Replaces the files, at first none. A change that was noticed before is still posted.
bool watch_set_files(watch *watcher, const char *const *paths, size_t count, dio_error *error);

// It accepts NULL.
void watch_stop(watch *watcher);
