#include "target/web/feed.h"

#include <stdlib.h>

#include "base/blob.h"
#include "base/os/clock.h"
#include "target/web/message.h"

enum {
    MOST_BATCHES = 1 << 15,
    MOST_BYTES = 1 << 26,
};

// A viewer that is further behind than this skips to the present, if that is fewer bytes.
static const double MOST_SECONDS_BEHIND = 1;

struct feed_entry {
    const void *message;
    uint64_t bytes_before;
    double time;
};

static feed_entry *entry_at(const feed *recent, uint64_t number) {
    return &recent->ring[number % MOST_BATCHES];
}

static uint64_t bytes_from(const feed *recent, uint64_t number) {
    return recent->total_bytes - entry_at(recent, number)->bytes_before;
}

void feed_trim(feed *recent, uint64_t first) {
    for (; recent->first < first; recent->first++) {
        blob_release(entry_at(recent, recent->first)->message);
    }
}

void feed_free(feed *recent) {
    feed_trim(recent, recent->end);
    blob_release(recent->snapshot);
    free(recent->ring);
}

void feed_add(feed *recent, const dio_batch *batch, bool has_readers) {
    blob_release(recent->snapshot);
    recent->snapshot = NULL;
    if (has_readers && !recent->ring) {
        recent->ring = calloc(MOST_BATCHES, sizeof *recent->ring);
    }
    const void *message = has_readers && recent->ring ? message_of_batch(batch) : NULL;
    if (!message) {
        feed_trim(recent, recent->end);
        recent->first = ++recent->end;
        return;
    }
    while (recent->first < recent->end && (recent->end - recent->first == MOST_BATCHES ||
                                           bytes_from(recent, recent->first) > MOST_BYTES)) {
        feed_trim(recent, recent->first + 1);
    }
    *entry_at(recent, recent->end++) = (feed_entry){message, recent->total_bytes, clock_seconds()};
    recent->total_bytes += blob_size(message);
}

bool feed_holds(const feed *recent, feed_place *place) {
    if (place->next < recent->first) {
        place->has_scene = false;
    } else if (place->has_scene && place->next < recent->end) {
        place->has_scene =
            bytes_from(recent, place->next) <= place->snapshot_size ||
            clock_seconds() - entry_at(recent, place->next)->time <= MOST_SECONDS_BEHIND;
    }
    return place->has_scene;
}

// It lets go of the lock for a while.
static const void *take_snapshot(feed *recent, dio_target *target) {
    uint64_t end = recent->end;
    dio_batch *batch = dio_batch_new(target);
    scene_snapshot(target->scene, batch);
    target_unlock(target);
    const void *message = message_of_batch(batch);
    dio_batch_free(batch);
    pthread_mutex_lock(&target->lock);
    if (recent->end == end) {
        recent->snapshot = blob_retain(message);
    }
    return message;
}

const void *feed_take(feed *recent, dio_target *target, feed_place *place) {
    const void *message = NULL;
    pthread_mutex_lock(&target->lock);
    if (!feed_holds(recent, place)) {
        uint64_t end = recent->end;
        message = recent->snapshot ? blob_retain(recent->snapshot) : take_snapshot(recent, target);
        *place = (feed_place){message != NULL, end, message ? blob_size(message) : 0};
    } else if (place->next < recent->end) {
        message = blob_retain(entry_at(recent, place->next++)->message);
    }
    target_unlock(target);
    return message;
}
