#include "scene/patches.h"

#include "base/blob.h"
#include "base/error.h"
#include "image/image.h"
#include "scene/lifetime.h"
#include "scene/texels.h"
#include "stream/record.h"

enum {
    PATCH_OVERHEAD = 128 // About what a patch takes besides its texels, in bytes.
};

typedef struct patch_note {
    uint32_t slot;
    scene_patch *patch; // NULL for a reset.
    size_t texture_bytes;
} patch_note;

static texture_state *texture_in(const scene *state, uint32_t slot) {
    return derived_at(state, ref_of(KIND_TEXTURE, slot));
}

static bool check_update(const dio_texture_update *update, const dio_image *texture,
                         dio_error *error) {
    if (update->x >= texture->width || update->x + update->width > texture->width ||
        update->y + update->height > texture->height) {
        return FAIL(error, DIO_BAD_VALUE,
                    "%u by %u texels at %u, %u do not fit in the texture, which is %u by %u",
                    update->width, update->height, update->x, update->y, texture->width,
                    texture->height);
    }
    bool floats = texture->type == DIO_SAMPLE_F32;
    dio_image part = {update_width(update, texture->width), update->height, 4, texture->type};
    if (update->byte_count != image_byte_count(&part)) {
        return FAIL(error, DIO_BAD_VALUE, "byte_count is %u, but %u by %u texels of %s take %zu",
                    update->byte_count, part.width, part.height, floats ? "rgba32f" : "rgba8",
                    image_byte_count(&part));
    }
    return !floats || check_float_texels(update->bytes, update->byte_count, error);
}

bool patches_note_update(scene *state, patch_journal *journal, const operation *change,
                         dio_error *error) {
    dio_image header;
    entry_ref ref = require_held(state, change->id, KIND_TEXTURE, error);
    if (!ref || !texels_header(entry_at(state, ref)->record, &header, error) ||
        !check_update(change->record, &header, error)) {
        return false;
    }
    scene_patch *patch = malloc(sizeof *patch);
    if (!patch ||
        !ARRAY_PUSH(*journal, (patch_note){ref_slot(ref), patch, image_byte_count(&header)})) {
        free(patch);
        return FAIL_MEMORY(error);
    }
    *patch = (scene_patch){.update = change->record, .serial = ++state->serial};
    return true;
}

bool patches_note_reset(scene *state, patch_journal *journal, uint64_t id, dio_error *error) {
    return ARRAY_PUSH(*journal, (patch_note){scene_slot_of(state, id)}) || FAIL_MEMORY(error);
}

static void drop_patches(texture_state *texture) {
    for (scene_patch *patch = texture->first_patch, *next = NULL; patch; patch = next) {
        next = patch->next;
        blob_release(patch->update);
        free(patch);
    }
    *texture = (texture_state){.common = texture->common};
}

static void append_patch(texture_state *texture, scene_patch *patch) {
    blob_retain(patch->update);
    patch->previous = texture->last_patch;
    *(texture->last_patch ? &texture->last_patch->next : &texture->first_patch) = patch;
    texture->last_patch = patch;
    texture->patch_bytes += patch->update->byte_count + PATCH_OVERHEAD;
}

// Where the texture cannot be unpacked, the patches stay and are tried again after as many more.
static void fold_patches(scene *state, uint32_t slot) {
    texture_state *texture = texture_in(state, slot);
    table *textures = &state->tables[KIND_TEXTURE];
    dio_texture_data *folded = texels_unpack(textures->entries[slot].record, NULL);
    texture->patch_bytes = 0;
    if (!folded) {
        return;
    }
    for (const scene_patch *patch = texture->first_patch; patch; patch = patch->next) {
        texels_update(folded, patch->update);
    }
    drop_patches(texture);
    blob_release(textures->entries[slot].record);
    textures->entries[slot].record = folded;
}

void patches_commit(scene *state, patch_journal *journal) {
    table *textures = &state->tables[KIND_TEXTURE];
    for (size_t i = 0; i < journal->count; i++) {
        const patch_note *note = &journal->at[i];
        if (note->patch) {
            append_patch(texture_in(state, note->slot), note->patch);
        } else {
            drop_patches(texture_in(state, note->slot));
        }
        table_make_pending(textures, note->slot, true);
    }
    const slot_list *touched = &textures->lists[LIST_SAVED];
    for (uint32_t i = 0; i < touched->count; i++) {
        if (!textures->entries[touched->at[i]].id) {
            drop_patches(texture_in(state, touched->at[i]));
        }
    }
    table_commit(textures); // So that it owns the records that folding replaces.
    for (size_t i = 0; i < journal->count; i++) {
        const patch_note *note = &journal->at[i];
        const texture_state *texture = texture_in(state, note->slot);
        if (note->patch && texture->patch_bytes > note->texture_bytes) {
            fold_patches(state, note->slot);
        }
    }
    ARRAY_FREE(*journal);
}

void patches_abandon(patch_journal *journal) {
    for (size_t i = 0; i < journal->count; i++) {
        free(journal->at[i].patch);
    }
    ARRAY_FREE(*journal);
}

void patches_free_all(scene *state) {
    for (uint32_t slot = 0; slot < state->tables[KIND_TEXTURE].count.slots; slot++) {
        drop_patches(texture_in(state, slot));
    }
}

const scene_patch *scene_patches(const scene *state, uint32_t slot) {
    return texture_in(state, slot)->first_patch;
}

const scene_patch *scene_last_patch(const scene *state, uint32_t slot) {
    return texture_in(state, slot)->last_patch;
}
