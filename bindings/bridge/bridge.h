// The library's calls by name, for languages with terms. Every binding is this, a runtime.h, and a
// codec for the stream.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "diorama/diorama.h"
#include "runtime.h"

// The shared textures of a target, which languages know by number. A zeroed one is empty.
typedef struct texture_list {
    pthread_mutex_t lock; // Held through each call, so that none is freed while in use.
    struct listed_texture *newest;
    uint64_t last_number;
} texture_list;

// A target that one thread may close while others are using it. A zeroed one is closed.
typedef struct shared_target {
    dio_target *target;
    texture_list textures;
    _Atomic uint64_t users; // The lowest bit is set while it is open, and each call adds 2.
    atomic_bool is_freed;   // It has closed, and so its threads have ended.
} shared_target;

// `options` and `request` are tuples of (name, value) tuples.
bool bridge_open(runtime *language, term options, shared_target *shared, dio_error *error);

// `shared` may be NULL for a call that needs no target. The reply is a map.
bool bridge_call(runtime *language, shared_target *shared, term name, term request, term *reply,
                 dio_error *error);

// Refuses later calls. The target closes now, or else when the last call that is using it ends.
void bridge_close(shared_target *shared);
