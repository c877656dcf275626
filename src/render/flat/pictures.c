#include "render/flat/pictures.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/sharing/feeds.h"
#include "scene/layers.h"
#include "scene/texels.h"

typedef struct picture {
    const dio_texture_data *record;
    dio_texture_data *updated; // The record unpacked, once it is updated or drawn into.
    dio_texture_data *painted; // That as rgba8 with layers on top, while it is a canvas.
    uint32_t *sheets[2];       // With the colours multiplied by alpha, and as they are.
    uint64_t fed[2];           // The revision of the feed that each of those shows, or 0.
    uint32_t width, height;
    uint64_t last_patch;
    uint64_t revision;
    ARRAY(const dio_texture_update *) updates; // That are yet to be applied.
    bool is_listed;
    bool is_canvas;
    bool needs_painting;
    bool is_damaged;
} picture;

struct pictures {
    const render_context *context;
    textures *in_materials;
    ARRAY(picture) entries;
    ARRAY(uint32_t) changed;
    uint64_t revision;
};

pictures *pictures_new(const render_context *context, textures *in_materials) {
    pictures *state = calloc(1, sizeof *state);
    if (state) {
        *state = (pictures){context, in_materials};
    }
    return state;
}

static void drop_updates(picture *entry) {
    for (size_t i = 0; i < entry->updates.count; i++) {
        blob_release(entry->updates.at[i]);
    }
    ARRAY_FREE(entry->updates);
}

static void empty_picture(picture *entry) {
    drop_updates(entry);
    blob_release(entry->record);
    blob_release(entry->updated);
    blob_release(entry->painted);
    free(entry->sheets[0]);
    free(entry->sheets[1]);
    *entry = (picture){.is_listed = entry->is_listed};
}

void pictures_free(pictures *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->entries.count; i++) {
        empty_picture(&state->entries.at[i]);
    }
    ARRAY_FREE(state->entries);
    ARRAY_FREE(state->changed);
    free(state);
}

static bool take_updates(picture *entry, const scene_patch *newest) {
    const scene_patch *first = NULL;
    for (const scene_patch *patch = newest; patch && patch->serial > entry->last_patch;
         patch = patch->previous) {
        first = patch;
    }
    for (const scene_patch *patch = first; patch; patch = patch->next) {
        if (!ARRAY_PUSH(entry->updates, patch->update)) {
            return false;
        }
        blob_retain(patch->update);
        entry->last_patch = patch->serial;
    }
    return true;
}

bool pictures_sync(pictures *state, const scene *source) {
    size_t count = MAX(scene_slot_count(source, SCENE_TEXTURES), state->entries.count);
    if (!ARRAY_RESIZE(state->entries, count) || !ARRAY_RESERVE(state->changed, count)) {
        return false;
    }
    scene_changes changes = scene_changed(source, SCENE_TEXTURES);
    for (size_t i = 0; i < changes.count; i++) {
        uint32_t slot = changes.slots[i];
        picture *entry = &state->entries.at[slot];
        const dio_texture_data *record = scene_texture_at(source, slot);
        const scene_patch *oldest = scene_patches(source, slot);
        // Setting the same record again voids the updates too.
        bool was_reset = entry->last_patch && (!oldest || oldest->serial > entry->last_patch);
        if (record != entry->record || was_reset) {
            empty_picture(entry);
            entry->record = blob_retain(record);
            textures_revert(state->in_materials, slot);
        }
        if (!take_updates(entry, scene_last_patch(source, slot))) {
            return false;
        }
        if (!entry->is_listed) {
            state->changed.at[state->changed.count++] = slot;
        }
        entry->is_listed = entry->needs_painting = true;
        entry->is_canvas = false;
    }
    return true;
}

void pictures_mark_canvas(pictures *state, uint32_t slot) {
    state->entries.at[slot].is_canvas = true;
}

// NULL if memory ran out, or if the picture is damaged, which it then says.
static dio_texture_data *unpack(const pictures *state, picture *entry) {
    dio_error problem = {.code = DIO_OUT_OF_MEMORY};
    dio_texture_data *unpacked = entry->is_damaged ? NULL : texels_unpack(entry->record, &problem);
    if (unpacked) {
        entry->width = unpacked->width;
        entry->height = unpacked->height;
    } else if (problem.code != DIO_OUT_OF_MEMORY) {
        entry->is_damaged = true;
        log_warning(&state->context->log, "%s: %s; it is drawn without this texture",
                    *entry->record->name ? entry->record->name : "a texture", problem.message);
    }
    return unpacked;
}

static void fill_sheet(uint32_t *texels, const dio_texture_data *from, pixel_area part,
                       bool is_premultiplied) {
    for (size_t y = (size_t)part.top; y < (size_t)part.bottom; y++) {
        size_t first = y * from->width + (size_t)part.left;
        size_t count = (size_t)(part.right - part.left);
        uint32_t *row = texels + first;
        texels_read_bytes(from, first, count, true, row);
        for (size_t x = 0; !is_premultiplied && x < count; x++) {
            row[x] = row[x] >> 24 == 255 ? row[x] : premultiplied((const uint8_t *)&row[x]);
        }
    }
}

static const dio_texture_data *current_texels(const picture *entry) {
    return entry->painted ? entry->painted : entry->updated;
}

static bool announce(pictures *state, uint32_t slot, pixel_area part) {
    picture *entry = &state->entries.at[slot];
    entry->revision = ++state->revision;
    for (int i = 0; i < 2; i++) {
        if (entry->sheets[i]) {
            fill_sheet(entry->sheets[i], current_texels(entry), part, i);
            entry->fed[i] = 0;
        }
    }
    return textures_repaint(state->in_materials, slot, current_texels(entry), part);
}

static bool prepare_picture(pictures *state, uint32_t slot) {
    picture *entry = &state->entries.at[slot];
    if (!entry->updated && (entry->updates.count > 0 || entry->is_canvas)) {
        entry->updated = unpack(state, entry);
    }
    if (!entry->updated) {
        return entry->is_damaged || (entry->updates.count == 0 && !entry->is_canvas);
    }
    bool done = true;
    for (size_t i = 0; done && i < entry->updates.count; i++) {
        const dio_texture_update *update = entry->updates.at[i];
        texels_update(entry->updated, update);
        pixel_area part = {(int32_t)update->x, (int32_t)update->y,
                           (int32_t)(update->x + update_width(update, entry->width)),
                           (int32_t)(update->y + update->height)};
        done = entry->is_canvas || entry->painted || announce(state, slot, part);
    }
    if (entry->painted && !entry->is_canvas) {
        blob_release(entry->painted);
        entry->painted = NULL;
        return announce(state, slot, area_of_size(entry->width, entry->height));
    }
    return done;
}

bool pictures_prepare(pictures *state) {
    for (; state->changed.count > 0; state->changed.count--) {
        uint32_t slot = state->changed.at[state->changed.count - 1];
        if (!prepare_picture(state, slot)) {
            return false;
        }
        drop_updates(&state->entries.at[slot]);
        state->entries.at[slot].is_listed = false;
    }
    return true;
}

bool pictures_start_canvas(pictures *state, uint32_t slot, flat_surface *canvas) {
    picture *entry = &state->entries.at[slot];
    *canvas = (flat_surface){NULL, entry->width, entry->height};
    if (!entry->needs_painting || entry->is_damaged) {
        return true;
    }
    if (!entry->painted) {
        dio_texture_data blank = {DIO_TEXTURE_FORMAT_CANVAS, entry->width, entry->height,
                                  .name = entry->record->name};
        entry->painted = texels_unpack(&blank, NULL);
    }
    if (entry->painted) {
        canvas->pixels = (uint32_t *)entry->painted->bytes;
        texels_read_bytes(entry->updated, 0, (size_t)entry->width * entry->height, true,
                          canvas->pixels);
    }
    return entry->painted;
}

bool pictures_finish_canvas(pictures *state, uint32_t slot) {
    picture *entry = &state->entries.at[slot];
    entry->needs_painting = false;
    return announce(state, slot, area_of_size(entry->width, entry->height));
}

static bool feed_sheet(pictures *state, uint32_t slot, bool is_premultiplied) {
    picture *entry = &state->entries.at[slot];
    uint64_t revision = feeds_revision(state->context->fed, slot);
    if (revision == 0 || entry->fed[is_premultiplied] == revision) {
        return true;
    }
    dio_texture_data texels;
    if (!feeds_read_back(state->context->fed, slot, &texels)) {
        return false;
    }
    fill_sheet(entry->sheets[is_premultiplied], &texels, area_of_size(texels.width, texels.height),
               is_premultiplied);
    entry->fed[is_premultiplied] = revision;
    return true;
}

bool pictures_sheet(pictures *state, uint32_t slot, bool is_premultiplied, sheet *found) {
    picture *entry = &state->entries.at[slot];
    uint32_t **texels = &entry->sheets[is_premultiplied];
    if (!*texels) {
        const dio_texture_data *from =
            entry->updated ? blob_retain(current_texels(entry)) : unpack(state, entry);
        *texels = from ? calloc((size_t)from->width * from->height + 1, sizeof **texels) : NULL;
        if (*texels) {
            fill_sheet(*texels, from, area_of_size(from->width, from->height), is_premultiplied);
        }
        blob_release(from);
    }
    *found = (sheet){*texels, entry->width, entry->height};
    return *texels ? feed_sheet(state, slot, is_premultiplied) : entry->is_damaged;
}

const dio_texture_data *pictures_changed_texels(const pictures *state, uint32_t slot,
                                                uint64_t *revision) {
    *revision = slot == SCENE_NONE ? 0 : state->entries.at[slot].revision;
    return *revision ? current_texels(&state->entries.at[slot]) : NULL;
}
