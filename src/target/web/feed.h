// The recent batches, encoded once for all viewers. Each viewer has a place in them, and one whose
// place is gone starts again from a snapshot. The target's lock guards the feed.
#pragma once

#include "target/target.h"

typedef struct feed_entry feed_entry;

// Zeroed, it is empty.
typedef struct feed {
    feed_entry *ring;
    uint64_t first; // The numbers of the oldest batch that is kept, and of the one to come.
    uint64_t end;
    uint64_t total_bytes; // Of all that were ever added.
    const void *snapshot; // Of the scene at `end`, once a viewer has needed it.
} feed;

// Zeroed, it is that of a viewer who has seen nothing.
typedef struct feed_place {
    bool has_scene;
    uint64_t next;
    size_t snapshot_size;
} feed_place;

void feed_free(feed *recent);

// With nobody to read it, a batch is not encoded.
void feed_add(feed *recent, const dio_batch *batch, bool has_readers);

// Whether the batches from that place on are the best way to the present. If not, it is given up.
bool feed_holds(const feed *recent, feed_place *place);

// Forgets the batches before that number.
void feed_trim(feed *recent, uint64_t first);

// The next message for that place, retained; NULL if there is none, or if memory ran out and the
// place still has no scene. This one takes the lock itself, and encodes a snapshot outside it.
const void *feed_take(feed *recent, dio_target *target, feed_place *place);
