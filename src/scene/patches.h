// Partial updates of textures. Records never change, so updates are kept beside them, and each
// costs as much as its rectangle.
#pragma once

#include "scene/state.h"

// What a batch does to the patches, which waits until the batch is known to apply.
typedef ARRAY(struct patch_note) patch_journal;

// Checks an update_texture operation against its texture.
bool patches_note_update(scene *state, patch_journal *journal, const operation *change,
                         dio_error *error);

// The texture was just set, so its earlier updates are void.
bool patches_note_reset(scene *state, patch_journal *journal, uint64_t id, dio_error *error);

// Each of these ends the journal. Committing comes just before the tables do it.
void patches_commit(scene *state, patch_journal *journal);
void patches_abandon(patch_journal *journal);

void patches_free_all(scene *state);
