// Which channels drive which fields. It is worked out when playbacks or their targets come and go,
// so that a frame looks nothing up.
#pragma once

#include "base/array.h"
#include "scene/animation.h"

// A playback's slot.
typedef struct playing_clip {
    const dio_clip_data *clip; // Retained; NULL for a free slot.
    double duration;
    double time, weight; // In this frame.
} playing_clip;

// A channel of one playback.
typedef struct track {
    const dio_channel *channel;
    uint32_t playback;
    uint32_t width;
    uint32_t cursor;
    uint32_t next; // Of the same property, or SCENE_NONE.
} track;

// A field of one entry, or of the camera.
typedef struct property {
    const record_field *field;
    uint32_t offset;
    uint32_t target; // In `targets`, or SCENE_NONE for the camera.
    uint32_t first_track;
    bool is_rotation;
    bool is_placement; // An instance's position, rotation or scale.
} property;

typedef struct driven_entry {
    entry_ref ref;
    uint32_t morph_count; // The most that a track gives.
    uint64_t serial;
    bool only_placed; // All its properties are placements.
    void *record;     // An instance's morph weights follow it.
} driven_entry;

struct animator {
    ARRAY(playing_clip) playbacks;
    ARRAY(track) tracks;
    ARRAY(property) properties;
    ARRAY(driven_entry) targets;
    bool is_bound;
    bool has_missing_targets;
    uint64_t bound_serial;
    double mix[LIMIT_MORPH_TARGETS], sample[LIMIT_MORPH_TARGETS];
};

// Binds again if that is needed. False if memory ran out.
bool binding_update(scene *state, animator *player);
