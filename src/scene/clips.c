#include "scene/clips.h"

#include <inttypes.h>

#include "base/error.h"
#include "scene/lifetime.h"

bool set_clip(scene *state, const operation *change, dio_error *error) {
    const dio_clip_data *data = change->record;
    entry_ref clip = set_entry(state, change, KIND_CLIP, error);
    entry_ref family = clip && data->root ? open_entry(state, data->root, KIND_FAMILY, error) : 0;
    if (!clip || (data->root && !family)) {
        return false;
    }
    set_parent(state, clip, family);
    return true;
}

// Keeps the newer of `*best` and the candidate, if that can be played by this name.
static void consider_clip(const scene *state, entry_ref candidate, const char *name,
                          entry_ref playing, entry_ref *best) {
    const entry *clip = entry_at(state, candidate);
    if (clip->id && (!clip->released || candidate == playing) &&
        (!*best || clip->serial > entry_at(state, *best)->serial) &&
        strcmp(((const dio_clip_data *)clip->record)->name, name) == 0) {
        *best = candidate;
    }
}

static entry_ref find_named_clip(const scene *state, const dio_playback *data, entry_ref playing,
                                 dio_error *error) {
    entry_ref best = 0;
    entry_ref family = ref_in(&state->families, data->root);
    entry_ref clip = family ? entry_at(state, family)->first_child : 0;
    for (; clip; clip = entry_at(state, clip)->next) {
        consider_clip(state, clip, data->name, playing, &best);
    }
    for (uint32_t slot = 0; !data->root && slot < state->tables[KIND_CLIP].count.slots; slot++) {
        consider_clip(state, ref_of(KIND_CLIP, slot), data->name, playing, &best);
    }
    if (!best) {
        error_set(error, DIO_BAD_KEY, "name is \"%.200s\", but no clip%s has that name", data->name,
                  data->root ? " of that root" : "");
    }
    return best;
}

bool set_playback(scene *state, const operation *change, dio_error *error) {
    const dio_playback *data = change->record;
    entry_ref ref = open_entry(state, change->id, KIND_PLAYBACK, error);
    if (!ref) {
        return false;
    }
    entry_ref playing = entry_at(state, ref)->parent;
    entry_ref clip = data->clip.id ? require_entry(state, data->clip.id, KIND_CLIP, "clip", error)
                                   : find_named_clip(state, data, playing, error);
    if (!clip) {
        return false;
    }
    if (clip != playing && entry_at(state, clip)->released) {
        return FAIL(error, DIO_BAD_KEY, "clip %" PRIu64 " has been released", data->clip.id);
    }
    edit_entry(state, ref)->record = data;
    set_parent(state, ref, clip);
    return true;
}
