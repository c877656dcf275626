#include "render/material/materials.h"

#include <string.h>

#include "base/array.h"
#include "base/error.h"
#include "portable/geometry.h"
#include "render/material/baking.h"
#include "render/material/packing.h"

typedef struct material_entry {
    dio_material_data data;
    uint32_t texture_slots[MAP_COUNT];
    material_traits traits;
    Baking baking;
    bool follows_time;
    bool is_stale;
    const uint32_t *base_texels;
    Material packed;
} material_entry;

struct materials {
    const render_context *context;
    textures *images;
    ARRAY(material_entry) entries;
    ARRAY(uint32_t) stale;
    ARRAY(uint32_t) with_new_traits;
    gpu_buffer *table;
    uint32_t anisotropy;
    uint32_t timed_count; // Of the entries that follow time,
    double time;          // which they were last taken at.
};

materials *materials_new(const render_context *context) {
    materials *state = calloc(1, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->context = context;
    state->images = textures_new(context);
    if (!state->images) {
        free(state);
        return NULL;
    }
    return state;
}

void materials_free(materials *state) {
    if (!state) {
        return;
    }
    textures_free(state->images);
    gpu_buffer_free(state->context->device, state->table);
    ARRAY_FREE(state->entries);
    ARRAY_FREE(state->stale);
    ARRAY_FREE(state->with_new_traits);
    free(state);
}

textures *materials_textures(materials *state) {
    return state->images;
}

static uint32_t item_flags_of(const dio_material_data *data) {
    uint32_t sides = data->two_sided ? ITEM_TWO_SIDED : 0;
    uint32_t mask = data->blend == DIO_BLEND_MASK ? ITEM_MASKED : 0;
    if (data->blend == DIO_BLEND_SHADOW || data->sky) {
        return sides;
    }
    if (data->blend == DIO_BLEND_SMEAR) {
        return sides | ITEM_MASKED | ITEM_SEE_THROUGH;
    }
    if (data->blend == DIO_BLEND_ADD || data->blend == DIO_BLEND_MULTIPLY) {
        return sides | ITEM_SEE_THROUGH;
    }
    if (data->transmission > 0 && !data->unlit) {
        return sides | mask | ITEM_SEE_THROUGH |
               (data->transmission < 0.5f ? ITEM_CASTS_SHADOW : 0);
    }
    return sides | mask | ITEM_CASTS_SHADOW |
           (data->blend == DIO_BLEND_OVER ? ITEM_SEE_THROUGH : 0);
}

static bool is_same_map(const dio_map *a, const dio_map *b) {
    return a->texture.id == b->texture.id && a->uv_set == b->uv_set && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && a->filter == b->filter && a->rotation == b->rotation &&
           a->offset[0] == b->offset[0] && a->offset[1] == b->offset[1] &&
           a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1];
}

static bool changes_coverage(const materials *state, const material_entry *entry,
                             const dio_material_data *data) {
    uint32_t flags = item_flags_of(data);
    if (flags != entry->traits.item_flags || data->pixel_width != entry->traits.pixel_width) {
        return true;
    }
    const dio_material_data *before = &entry->data;
    return (flags & (ITEM_MASKED | ITEM_SEE_THROUGH)) &&
           (data->base_color[3] != before->base_color[3] ||
            data->alpha_cutoff != before->alpha_cutoff ||
            !is_same_map(&data->base_color_map, &before->base_color_map) ||
            textures_replaced(state->images, entry->texture_slots[BASE_COLOR_MAP]));
}

// Both lists have room for every material.
static void take_material(materials *state, uint32_t index, const scene *source) {
    material_entry *entry = &state->entries.at[index];
    const dio_material_data *data = index > 0 ? scene_material_at(source, index - 1) : NULL;
    data = data ? data : &material_data_defaults;
    state->timed_count -= entry->follows_time;
    entry->follows_time = material_follows_time(data);
    state->timed_count += entry->follows_time;
    entry->baking = baking_of(data, source);
    dio_material_data now = material_at_time(data, scene_time(source));
    data = &now;
    if (changes_coverage(state, entry, data)) {
        entry->traits = (material_traits){item_flags_of(data), data->pixel_width,
                                          entry->traits.coverage_revision + 1};
        state->with_new_traits.at[state->with_new_traits.count++] = index;
    }
    entry->data = *data;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        entry->texture_slots[map] = scene_slot_of(source, material_map(data, map)->texture.id);
    }
    if (!entry->is_stale) {
        entry->is_stale = true;
        state->stale.at[state->stale.count++] = index;
    }
}

static bool has_replaced_texture(const materials *state, const material_entry *entry) {
    bool replaced = false;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        replaced |= textures_replaced(state->images, entry->texture_slots[map]);
    }
    return replaced;
}

bool materials_sync(materials *state, const scene *source) {
    size_t known = state->entries.count;
    size_t count = MAX(scene_slot_count(source, SCENE_MATERIALS) + (size_t)1, known);
    // A material can be taken twice: for itself and for its texture.
    if (!textures_sync(state->images, source) || !ARRAY_RESIZE(state->entries, count) ||
        !ARRAY_RESERVE(state->stale, count) || !ARRAY_RESERVE(state->with_new_traits, 2 * count)) {
        return false;
    }
    state->with_new_traits.count = 0;
    for (size_t index = known; index < count; index++) {
        take_material(state, (uint32_t)index, source);
    }
    scene_changes changes = scene_changed(source, SCENE_MATERIALS);
    for (size_t i = 0; i < changes.count; i++) {
        if (material_index(changes.slots[i]) < known) {
            take_material(state, material_index(changes.slots[i]), source);
        }
    }
    bool resampled = state->anisotropy != scene_effects(source)->anisotropy;
    state->anisotropy = scene_effects(source)->anisotropy;
    bool ticked = state->timed_count > 0 && state->time != scene_time(source);
    state->time = scene_time(source);
    if (resampled || ticked || scene_changed(source, SCENE_TEXTURES).count > 0) {
        for (uint32_t index = 0; index < known; index++) {
            const material_entry *entry = &state->entries.at[index];
            if (resampled || (ticked && entry->follows_time) ||
                has_replaced_texture(state, entry)) {
                take_material(state, index, source);
            }
        }
    }
    return true;
}

static bool is_decoded(const material_entry *entry, uint32_t map) {
    return map_holds_color(map) && !entry->data.baked;
}

static bool want_textures(materials *state, const material_entry *entry) {
    bool wanted = true;
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        uint32_t slot = entry->texture_slots[map];
        wanted &= slot == SCENE_NONE || textures_want(state->images, slot, is_decoded(entry, map));
    }
    return wanted;
}

static void pack_entry(const materials *state, material_entry *entry) {
    const device_texture *images[MAP_COUNT];
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        uint32_t slot = entry->texture_slots[map];
        images[map] =
            slot == SCENE_NONE ? NULL : textures_get(state->images, slot, is_decoded(entry, map));
    }
    gpu *sampling_device = state->context->on_host ? NULL : state->context->device;
    material_pack(&entry->data, images, sampling_device, state->anisotropy, &entry->packed);
    entry->packed.baking = entry->baking;
    const device_texture *base = images[BASE_COLOR_MAP];
    entry->base_texels = base ? gpu_buffer_mapped(base->buffer) : NULL;
    entry->is_stale = false;
}

static bool upload(materials *state, size_t first, size_t count) {
    Material *table = gpu_buffer_upload(state->context->device, state->table,
                                        first * sizeof(Material), count * sizeof(Material));
    for (size_t i = 0; table && i < count; i++) {
        table[i] = state->entries.at[first + i].packed;
    }
    return table != NULL;
}

static bool upload_stale(materials *state) {
    size_t count = state->entries.count;
    if (gpu_buffer_size(state->table) < count * sizeof(Material)) {
        return gpu_buffer_fit(state->context->device, &state->table,
                              state->entries.capacity * sizeof(Material), GPU_MEMORY_DEVICE) &&
               upload(state, 0, count);
    }
    bool uploaded = true;
    for (size_t i = 0; uploaded && i < state->stale.count; i++) {
        uploaded = upload(state, state->stale.at[i], 1);
    }
    return uploaded;
}

bool materials_prepare(materials *state, dio_error *error) {
    for (size_t i = 0; i < state->stale.count; i++) {
        if (!want_textures(state, &state->entries.at[state->stale.at[i]])) {
            return FAIL_MEMORY(error);
        }
    }
    if (!textures_prepare(state->images, error)) {
        return false;
    }
    for (size_t i = 0; i < state->stale.count; i++) {
        pack_entry(state, &state->entries.at[state->stale.at[i]]);
    }
    if (!upload_stale(state)) {
        return FAIL_MEMORY(error);
    }
    state->stale.count = 0;
    return true;
}

uint32_t materials_count(const materials *state) {
    return (uint32_t)state->entries.count;
}

gpu_address materials_address(const materials *state) {
    return gpu_buffer_address(state->table);
}

const Material *materials_packed(const materials *state, uint32_t index) {
    return &state->entries.at[index].packed;
}

const uint32_t *materials_base_texels(const materials *state, uint32_t index) {
    return state->entries.at[index].base_texels;
}

material_traits materials_traits(const materials *state, uint32_t index) {
    return state->entries.at[index].traits;
}

const uint32_t *materials_with_new_traits(const materials *state, size_t *count) {
    *count = state->with_new_traits.count;
    return state->with_new_traits.at;
}
