#include "scene/interpolation.h"

#include <stdlib.h>

#include "scene/cadence.h"
#include "scene/fields.h"
#include "scene/posture.h"

// The stored posture may be newer than `to`, if it came without a tick.
typedef struct tween {
    entry_ref ref; // Zero for the camera.
    posture from;  // What was shown when the last tick came.
    posture to;    // What was stored then.
    posture shown; // As of the last seek.
} tween;

struct interpolator {
    cadence rhythm;
    ARRAY(tween) tweens;
    uint32_t camera_tween; // Like an entry's: an index plus 1, or 0.
    double from_time, to_time, shown_time;
    bool ticked;     // By the batch whose arrival has yet to be noted.
    bool is_holding; // Some move waits for a tick.
    bool is_moving;  // The present step changes the picture, and its end has not been shown.
    bool is_stale;   // Something else has changed it since the last live seek.
};

bool scene_enable_interpolation(scene *state) {
    state->between = calloc(1, sizeof *state->between);
    return state->between;
}

void interpolator_free(interpolator *between) {
    if (between) {
        ARRAY_FREE(between->tweens);
        free(between);
    }
}

// Whether scene time alone can change the picture.
static bool follows_time(const scene *state) {
    for (uint32_t slot = 0; slot < state->tables[KIND_MATERIAL].count.slots; slot++) {
        const dio_material_data *material = entry_at(state, ref_of(KIND_MATERIAL, slot))->record;
        if (material && material_follows_time(material)) {
            return true;
        }
    }
    return state->tables[KIND_FLAME].count.live > 0 || // It is refined from frame to frame.
           state->tables[KIND_SHADER].count.live > 0 || fields_follow_time(state) ||
           state->tables[KIND_PLAYBACK].count.live > 0 || state->tables[KIND_STYLES].count.live > 0;
}

static uint32_t *tween_link(const scene *state, entry_ref ref) {
    return ref ? &((derived *)derived_at(state, ref))->tween : &state->between->camera_tween;
}

static tween *find_tween(const scene *state, entry_ref ref) {
    uint32_t link = state->between ? *tween_link(state, ref) : 0;
    return link ? &state->between->tweens.at[link - 1] : NULL;
}

static posture stored_posture(const scene *state, entry_ref ref) {
    return ref ? posture_of_entry(ref_kind(ref), entry_at(state, ref))
               : posture_of_camera(&state->settings.camera);
}

// False if it was there already.
static bool show(scene *state, tween *moving, const posture *shown) {
    if (posture_equal(&moving->shown, shown)) {
        return false;
    }
    if (moving->ref && ref_kind(moving->ref) != KIND_PLAYBACK) {
        make_pending(state, moving->ref, moving->shown.amount != shown->amount);
    }
    moving->shown = *shown;
    return true;
}

// The entry goes straight to what is stored.
static void drop_tween(scene *state, entry_ref ref) {
    interpolator *between = state->between;
    tween *dropped = find_tween(state, ref);
    if (!dropped) {
        return;
    }
    if (ref && ref_kind(ref) != KIND_PLAYBACK) {
        bool exists = entry_at(state, ref)->id != 0;
        make_pending(state, ref,
                     exists && dropped->shown.amount != stored_posture(state, ref).amount);
    }
    *dropped = between->tweens.at[--between->tweens.count];
    *tween_link(state, dropped->ref) = *tween_link(state, ref);
    *tween_link(state, ref) = 0;
}

// Without memory for a tween, the entry snaps.
static void note_move(scene *state, entry_ref ref, const posture *before) {
    interpolator *between = state->between;
    posture after = stored_posture(state, ref);
    if (posture_equal(before, &after)) {
        return;
    }
    between->is_holding = true;
    if (*tween_link(state, ref) == 0 &&
        ARRAY_PUSH(between->tweens, ((tween){ref, *before, *before, *before}))) {
        *tween_link(state, ref) = (uint32_t)between->tweens.count;
    }
}

static void record_entry(scene *state, entry_ref ref, const entry *before) {
    const entry *after = entry_at(state, ref);
    if (!posture_carries_over(ref_kind(ref), before, after)) {
        drop_tween(state, ref);
        return;
    }
    posture earlier = posture_of_entry(ref_kind(ref), before);
    note_move(state, ref, &earlier);
    tween *moving = find_tween(state, ref);
    if (moving && ref_kind(ref) == KIND_INSTANCE && !blend_carries_over(before, after)) {
        moving->from.amount = moving->to.amount = stored_posture(state, ref).amount;
    }
}

static void record_camera(scene *state, const settings *before) {
    const dio_camera *after = &state->settings.camera;
    if (before->has_camera && before->camera.parent == after->parent &&
        before->camera.projection == after->projection) {
        posture earlier = posture_of_camera(&before->camera);
        note_move(state, 0, &earlier);
    } else {
        drop_tween(state, 0);
    }
}

static void record_operation(scene *state, const operation *change) {
    interpolator *between = state->between;
    between->ticked |= change->code == OP_TICK;
    between->is_stale |= change->code != OP_TICK;
    if (change->code == OP_SNAP && find_entry(state, change->id)) {
        drop_tween(state, find_entry(state, change->id));
    } else if (change->code == OP_SNAP_CAMERA) {
        drop_tween(state, 0);
    } else if (change->code == OP_CLEAR) {
        drop_tween(state, 0);
        between->from_time = between->to_time = state->settings.time;
    }
}

void interpolation_record(scene *state, const settings *before, const dio_batch *batch) {
    static const entry_kind KINDS[] = {KIND_INSTANCE, KIND_LIGHT, KIND_PLAYBACK};
    if (!state->between) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const table *slots = &state->tables[KINDS[i]];
        const slot_list *touched = &slots->lists[LIST_SAVED];
        for (uint32_t j = 0; j < touched->count; j++) {
            record_entry(state, ref_of(KINDS[i], touched->at[j]), &slots->saved[j]);
        }
    }
    record_camera(state, before);
    size_t count = 0;
    const operation *operations = batch_operations(batch, &count);
    for (size_t i = 0; i < count; i++) {
        record_operation(state, &operations[i]);
    }
}

static double time_at(const interpolator *between, double fraction) {
    return fraction >= 1 ? between->to_time
                         : (1 - fraction) * between->from_time + fraction * between->to_time;
}

// A step starts from what is shown, so a tick that comes early causes no jump.
void scene_note_arrival(scene *state, double now) {
    interpolator *between = state->between;
    if (!between->ticked) {
        return;
    }
    double reached = cadence_progress(&between->rhythm, now);
    cadence_tick(&between->rhythm, now);
    between->ticked = between->is_holding = false;
    between->is_stale |= between->is_moving;
    for (size_t i = between->tweens.count; i-- > 0;) {
        tween *moving = &between->tweens.at[i];
        moving->from = posture_between(&moving->from, &moving->to, reached);
        moving->to = stored_posture(state, moving->ref);
        if (posture_equal(&moving->from, &moving->to)) {
            drop_tween(state, moving->ref);
        }
    }
    bool time_passes = time_at(between, reached) != state->settings.time;
    bool goes_back = state->settings.time < between->to_time;
    between->from_time = goes_back ? state->settings.time : time_at(between, reached);
    between->to_time = state->settings.time;
    between->is_moving = between->tweens.count > 0 || (time_passes && follows_time(state));
}

double scene_next_change(const scene *state) {
    const interpolator *between = state->between;
    if (between->is_stale || between->is_moving) {
        return -(double)INFINITY;
    }
    return between->is_holding ? cadence_patience(&between->rhythm) : (double)INFINITY;
}

// Gives the fraction of the step that is shown at that time, and ends what is over by then.
static double advance(scene *state, double now, bool *moved) {
    interpolator *between = state->between;
    double fraction = cadence_progress(&between->rhythm, now);
    between->is_stale = false;
    between->is_moving &= fraction < 1;
    between->is_holding &= now < cadence_patience(&between->rhythm);
    while (fraction >= 1 && !between->is_holding && between->tweens.count > 0) {
        drop_tween(state, between->tweens.at[between->tweens.count - 1].ref);
        *moved = true;
    }
    return fraction;
}

bool interpolation_seek(scene *state, const double *now) {
    interpolator *between = state->between;
    if (!between) {
        return false;
    }
    bool moved = false;
    double fraction = now ? advance(state, *now, &moved) : 1;
    for (size_t i = 0; i < between->tweens.count; i++) {
        tween *moving = &between->tweens.at[i];
        posture shown = now ? posture_between(&moving->from, &moving->to, fraction)
                            : stored_posture(state, moving->ref);
        moved |= show(state, moving, &shown);
    }
    double time = now ? time_at(between, fraction) : state->settings.time;
    moved |= time != between->shown_time;
    between->shown_time = time;
    return moved;
}

double interpolated_time(const scene *state) {
    return state->between ? state->between->shown_time : state->settings.time;
}

const dio_transform *interpolated_placement(const scene *state, entry_ref instance) {
    const tween *moving = find_tween(state, instance);
    return moving ? &moving->shown.placement : &entry_at(state, instance)->placement;
}

void interpolate_instance(const scene *state, entry_ref ref, dio_instance *instance) {
    const tween *moving = find_tween(state, ref);
    if (moving) {
        posture_to_instance(&moving->shown, instance);
    }
}

void interpolate_light(const scene *state, entry_ref ref, dio_light *light) {
    const tween *moving = find_tween(state, ref);
    if (moving) {
        posture_to_light(&moving->shown, light);
    }
}

void interpolate_playback(const scene *state, entry_ref ref, dio_playback *playback) {
    const tween *moving = find_tween(state, ref);
    if (moving) {
        posture_to_playback(&moving->shown, playback);
    }
}

void interpolate_camera(const scene *state, dio_camera *camera) {
    const tween *moving = find_tween(state, 0);
    if (moving) {
        posture_to_camera(&moving->shown, camera);
    }
}
