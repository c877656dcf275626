// What every kind of target shares: the ids, the size, and the scene under its lock. A kind adds
// the place where that scene is shown.
#pragma once

#include <pthread.h>
#include <sys/types.h>

#include "diorama/capture.h"
#include "diorama/target.h"
#include "present/display.h"
#include "scene/scene.h"
#include "target/events.h"
#include "target/recording/recorder.h"
#include "target/web/server.h"

typedef struct capture_request {
    dio_capture_options options;
    dio_camera *cameras; // Valid, with defaults filled in, and the kind's to change; or NULL.
    size_t count;        // Of the frames, which start zeroed and are freed after a failure.
    dio_frame *frames;
} capture_request;

bool capture_check_options(const dio_capture_options *options, dio_error *error);

// The calls of one kind. Any thread makes them, several at once, without the scene's lock and with
// arguments that have been checked.
typedef struct target_kind {
    void *(*open)(dio_target *target, const dio_options *options, dio_error *error);
    void (*close)(void *state);
    bool (*capture)(void *state, const capture_request *request, dio_error *error);
    bool (*pick)(void *state, uint32_t x, uint32_t y, dio_hit *hit, dio_error *error);
    bool (*cast)(void *state, const dio_ray *rays, size_t count, dio_hit *hits, dio_error *error);
    void (*capabilities)(void *state, dio_capabilities *capabilities);
    void (*stats)(void *state, dio_stats *stats);

    // These may be NULL. Where there is `change_display`, it also sets the target's size.
    bool (*change_display)(void *state, const display_change *change, dio_error *error);
    bool (*seek_clock)(void *state, double seconds, dio_error *error);

    // It may be NULL too. It is told of each batch that the scene has taken, under the lock.
    void (*applied)(void *state, const dio_batch *batch);
} target_kind;

// Draws in this process, and only when a picture is asked for.
extern const target_kind offscreen_kind;

// Also keeps a display up to date by itself.
extern const target_kind live_kind;

// Passes everything on to a target in another process.
extern const target_kind hosted_kind;

// Who chose the scene's camera and surroundings. dio_load changes only what it chose itself.
typedef struct staging {
    bool program_camera;
    bool program_environment;
    bool program_effects;
    bool file_camera;
    dio_key camera_parent; // Of the file's camera.
    bool studio;           // dio_load turned it on.
    uint32_t last_label;
} staging;

struct dio_target {
    const target_kind *kind;
    void *state;
    dio_log log;
    pid_t process; // The one that opened it. A fork copies its locks, but not its threads.
    id_allocator ids;
    event_queue *events;       // Any kind posts to it.
    web_server *server;        // NULL unless it serves browsers.
    pthread_mutex_t load_lock; // Makes loads take turns, so that their labels cannot overlap.

    pthread_mutex_t lock; // Guards the rest. It is never held while a frame is drawn.
    scene *scene;
    uint32_t width;
    uint32_t height;
    staging staged;
    recorder *recorder; // NULL unless a recording is being made.
};

// Fails for a NULL target, and for one that a fork has copied.
bool target_check(const dio_target *target, dio_error *error);

// Takes the lock and brings the scene up to date. On failure the lock is not held.
bool target_lock_evaluated(dio_target *target, dio_error *error);
void target_unlock(dio_target *target);

// Takes the lock itself. An empty size, which a minimised window has, is passed over.
void target_take_size(dio_target *target, uint32_t width, uint32_t height);

// The one way into the scene. The caller holds the lock, and keeps the batch.
bool target_apply(dio_target *target, const dio_batch *batch, dio_error *error);
