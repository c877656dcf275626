#include "render/sharing/feeds.h"

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"
#include "fill_level.comp.h"
#include "render/dispatch.h"
#include "render/material/textures.h"
#include "render/sharing/passes.h"

typedef struct feed {
    const dio_texture_data *record; // NULL for a slot that is not fed.
    gpu_buffer *rgba;
    uint64_t revision;
} feed;

struct feeds {
    gpu *device;
    ARRAY(feed) slots;
    ARRAY(uint32_t) fed;
    uint64_t revision;
    gpu_buffer *levels; // On their way to an image.
    gpu_buffer *readable;
};

feeds *feeds_new(gpu *device) {
    feeds *state = calloc(1, sizeof *state);
    if (state) {
        state->device = device;
    }
    return state;
}

static void drop(feeds *state, size_t index) {
    feed *entry = &state->slots.at[state->fed.at[index]];
    blob_release(entry->record);
    gpu_buffer_free(state->device, entry->rgba);
    *entry = (feed){0};
    state->fed.at[index] = state->fed.at[--state->fed.count];
}

void feeds_free(feeds *state) {
    if (!state) {
        return;
    }
    while (state->fed.count > 0) {
        drop(state, 0);
    }
    gpu_buffer_free(state->device, state->levels);
    gpu_buffer_free(state->device, state->readable);
    ARRAY_FREE(state->slots);
    ARRAY_FREE(state->fed);
    free(state);
}

static size_t bytes_of(const dio_texture_data *record) {
    return sizeof(uint32_t) * record->width * record->height;
}

gpu_address feeds_renew(feeds *state, uint32_t slot, const dio_texture_data *record) {
    size_t count = MAX(state->slots.count, slot + (size_t)1);
    if (!ARRAY_RESIZE(state->slots, count) || !ARRAY_RESERVE(state->fed, count)) {
        return 0;
    }
    feed *entry = &state->slots.at[slot];
    if (gpu_buffer_size(entry->rgba) != bytes_of(record)) {
        gpu_buffer *resized = gpu_buffer_new(state->device, bytes_of(record), GPU_MEMORY_DEVICE);
        if (!resized) {
            return 0;
        }
        gpu_buffer_free(state->device, entry->rgba);
        entry->rgba = resized;
    }
    if (!entry->record) {
        state->fed.at[state->fed.count++] = slot;
    }
    blob_retain(record);
    blob_release(entry->record);
    entry->record = record;
    entry->revision = ++state->revision;
    return gpu_buffer_address(entry->rgba);
}

void feeds_sync(feeds *state, const scene *source) {
    for (size_t i = state->fed.count; i-- > 0;) {
        uint32_t slot = state->fed.at[i];
        if (scene_texture_at(source, slot) != state->slots.at[slot].record) {
            drop(state, i);
        }
    }
}

typedef struct top_level {
    gpu_address texels;
    uint32_t way; // How they are copied.
    uint64_t revision;
} top_level;

static void fill_levels(gpu *device, top_level top, const mip_layout *layout, bool is_color,
                        gpu_address words) {
    LevelPass pass = {.from = top.texels,
                      .from_stride = layout->width,
                      .from_width = layout->width,
                      .from_height = layout->height,
                      .is_color = is_color};
    for (uint32_t level = 0; level < layout->level_count; level++) {
        pass.to = words + sizeof(uint32_t) * level_start(layout->width, layout->height, level);
        pass.to_width = mip_side(layout->width, level);
        pass.to_height = mip_side(layout->height, level);
        uint32_t way = (pass.from_width | pass.from_height) % 2 ? LEVEL_ODD : LEVEL_EVEN;
        dispatch_rows(device, GPU_SHADER(fill_level_comp, level > 0 ? way : top.way), &pass,
                      sizeof pass, pass.to_width + 2, pass.to_height + 2);
        pass.from = words + sizeof(uint32_t) * mip_first_texel(layout, level);
        pass.from_stride = pass.to_width + 2;
        pass.from_width = pass.to_width;
        pass.from_height = pass.to_height;
    }
    gpu_barrier(device);
}

static bool fill_texture(feeds *state, top_level top, const device_texture *texture, bool is_color,
                         dio_error *error) {
    gpu *device = state->device;
    const mip_layout *layout = &texture->layout;
    if (!texture->image) {
        fill_levels(device, top, layout, is_color, gpu_buffer_address(texture->buffer));
        return gpu_wait(device, error); // The host's alpha test reads them.
    }
    if (!gpu_buffer_fit(device, &state->levels, layout->bytes, GPU_MEMORY_DEVICE)) {
        return FAIL_MEMORY(error);
    }
    fill_levels(device, top, layout, is_color, gpu_buffer_address(state->levels));
    textures_copy_area(device, texture, state->levels, area_of_size(layout->width, layout->height));
    return true;
}

static bool fill_slot(feeds *state, textures *images, uint32_t slot, top_level top,
                      dio_error *error) {
    for (int is_color = 0; is_color < 2; is_color++) {
        const device_texture *stale = textures_feed(images, slot, is_color, top.revision);
        if (stale && !fill_texture(state, top, stale, is_color, error)) {
            return false;
        }
    }
    return true;
}

bool feeds_prepare(feeds *state, textures *images, dio_error *error) {
    bool filled = true;
    for (size_t i = 0; filled && i < state->fed.count; i++) {
        const feed *entry = &state->slots.at[state->fed.at[i]];
        top_level top = {gpu_buffer_address(entry->rgba), LEVEL_COPY, entry->revision};
        filled = fill_slot(state, images, state->fed.at[i], top, error);
    }
    return filled;
}

bool feeds_paint(feeds *state, textures *images, uint32_t slot, gpu_address texels, bool has_floats,
                 dio_error *error) {
    top_level top = {texels, has_floats ? LEVEL_OF_FLOATS : LEVEL_COPY, ++state->revision};
    return fill_slot(state, images, slot, top, error);
}

uint64_t feeds_revision(const feeds *state, uint32_t slot) {
    return slot < state->slots.count ? state->slots.at[slot].revision : 0;
}

gpu_address feeds_address(const feeds *state, uint32_t slot) {
    return slot < state->slots.count ? gpu_buffer_address(state->slots.at[slot].rgba) : 0;
}

bool feeds_read_back(feeds *state, uint32_t slot, dio_texture_data *texels) {
    const feed *entry = &state->slots.at[slot];
    size_t bytes = bytes_of(entry->record);
    const gpu_buffer *mapped = entry->rgba;
    if (!gpu_buffer_mapped(mapped)) {
        gpu_buffer_fit(state->device, &state->readable, bytes, GPU_MEMORY_SHARED);
        gpu_barrier(state->device);
        gpu_buffer_copy(state->device, state->readable, 0, entry->rgba, 0, bytes);
        mapped = state->readable;
    }
    *texels = (dio_texture_data){DIO_TEXTURE_FORMAT_RGBA8, entry->record->width,
                                 entry->record->height, (uint32_t)bytes, gpu_buffer_mapped(mapped)};
    return gpu_wait(state->device, NULL);
}
