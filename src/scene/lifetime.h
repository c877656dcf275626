// How entries come, depend on each other and go. All of it is journalled, so a caller that meets a
// failure only has to roll the batch back.
#pragma once

#include "scene/state.h"

// The entry of that id and kind. Zero, with an error that calls the id `name`, if there is none.
entry_ref require_entry(const scene *state, uint64_t id, entry_kind kind, const char *name,
                        dio_error *error);

// The entry that an operation sets, which has no record yet if it is new. Zero on failure.
entry_ref open_entry(scene *state, uint64_t id, entry_kind kind, dio_error *error);

// The resource that an update is for, which must not have been released. Zero on failure.
entry_ref require_held(scene *state, uint64_t id, entry_kind kind, dio_error *error);

// Adds or replaces the entry, and gives it the operation's record. Zero on failure.
entry_ref set_entry(scene *state, const operation *change, entry_kind kind, dio_error *error);

// Moves the uses of resources from one record to the one that replaces it. Either may be NULL.
bool replace_uses(scene *state, const record_type *type, const void *before, const void *after,
                  dio_error *error);

// Puts an entry under another, or under none.
void set_parent(scene *state, entry_ref child, entry_ref parent);

void release_resource(scene *state, entry_ref resource);

// Removes an instance, a light or a playback, and all that goes with it.
void remove_entry(scene *state, entry_ref root);

// Frees the slot and the id, with no regard for what depends on the entry.
void erase_entry(scene *state, entry_ref ref);

static inline id_map *ids_of_kind(scene *state, entry_kind kind) {
    return kind == KIND_FAMILY ? &state->families : &state->ids;
}
