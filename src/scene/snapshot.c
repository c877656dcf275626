// Writes the scene as one batch. Entries go out kind by kind, parents first, and otherwise in the
// order in which they were made, so the copy has the same order and gives the same snapshot.
#include "base/array.h"
#include "base/error.h"
#include "scene/columns.h"
#include "scene/plans.h"
#include "scene/state.h"

// Each kind names only those before it.
static const entry_kind KINDS_IN_ORDER[] = {
    KIND_SHADER, KIND_BUFFER,   KIND_TEXTURE, KIND_STYLES, KIND_MATERIAL, KIND_MESH, KIND_SPLATS,
    KIND_FLAME,  KIND_VOLUME,   KIND_HEIGHTS, KIND_TUBES,  KIND_SKIN,     KIND_CLIP, KIND_INSTANCE,
    KIND_LIGHT,  KIND_PLAYBACK, KIND_FONT,    KIND_LAYERS, KIND_PLAN,
};

static int compare_entries(const void *left, const void *right) {
    const entry *a = *(const entry *const *)left;
    const entry *b = *(const entry *const *)right;
    return a->depth != b->depth ? a->depth - b->depth
                                : (a->serial > b->serial) - (a->serial < b->serial);
}

static void write_entry(const scene *state, entry_kind kind, const entry *stored,
                        dio_batch *batch) {
    batch_avoid_id(batch, stored->id);
    if (kind == KIND_INSTANCE) {
        dio_instance instance = stored_instance(stored);
        batch_add(batch, OP_SET_INSTANCE, stored->id, &instance);
    } else if (kind == KIND_BUFFER) {
        dio_buffer_data buffer = scene_buffer_at(state, scene_slot_of(state, stored->id)).data;
        batch_add(batch, OP_SET_BUFFER, stored->id, buffer.bytes ? &buffer : stored->record);
    } else if (kind == KIND_PLAYBACK) {
        // By handle, since its name may have come to mean a newer clip.
        dio_playback playback = *(const dio_playback *)stored->record;
        playback.clip.id = entry_at(state, stored->parent)->id;
        batch_add(batch, OP_PLAY, stored->id, &playback);
    } else {
        batch_add_shared(batch, entry_kinds[kind].set_by, stored->id, stored->record);
    }
    if (kind == KIND_TUBES) {
        columns_snapshot(state, stored->id, batch);
    }
    const scene_patch *patch =
        kind == KIND_TEXTURE ? scene_patches(state, scene_slot_of(state, stored->id)) : NULL;
    for (; patch; patch = patch->next) {
        batch_add_shared(batch, OP_UPDATE_TEXTURE, stored->id, patch->update);
    }
}

static void write_settings(const settings *current, dio_batch *batch) {
    if (current->has_camera) {
        batch_add(batch, OP_SET_CAMERA, 0, &current->camera);
    }
    batch_add(batch, OP_SET_ENVIRONMENT, 0, &current->environment);
    batch_add(batch, OP_SET_EFFECTS, 0, &current->effects);
    if (cursor_was_used(&current->cursor)) {
        batch_add(batch, OP_SET_CURSOR, 0, &current->cursor);
    }
}

void scene_snapshot(const scene *state, dio_batch *batch) {
    const entry **sorted = (const entry **)calloc(state->ids.count + 1, sizeof *sorted);
    size_t count = 0;
    if (!sorted) {
        dio_error error;
        (void)FAIL_MEMORY(&error);
        batch_spoil(batch, &error);
        return;
    }
    batch_add(batch, OP_CLEAR, 0, NULL);
    for (size_t i = 0; i < COUNT_OF(KINDS_IN_ORDER); i++) {
        const table *slots = &state->tables[KINDS_IN_ORDER[i]];
        size_t first = count;
        for (uint32_t slot = 0; slot < slots->count.slots; slot++) {
            if (slots->entries[slot].id) {
                sorted[count++] = &slots->entries[slot];
            }
        }
        qsort((void *)(sorted + first), count - first, sizeof *sorted, compare_entries);
        for (size_t j = first; j < count; j++) {
            write_entry(state, KINDS_IN_ORDER[i], sorted[j], batch);
        }
    }
    write_settings(&state->settings, batch);
    for (size_t i = 0; i < count; i++) {
        if (sorted[i]->released) {
            batch_add(batch, OP_RELEASE, sorted[i]->id, NULL);
        }
    }
    batch_add(batch, OP_TICK, 0, &(dio_tick_data){state->settings.time});
    free((void *)sorted);
}
