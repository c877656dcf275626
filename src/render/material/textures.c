#include "render/material/textures.h"

#include "base/array.h"
#include "base/blob.h"
#include "base/error.h"

// Textures pass through the host's memory in groups of about this size on their way to a card.
static const size_t STAGED_BYTES = (size_t)256 << 20;

typedef struct texture_entry {
    const dio_texture_data *data;
    const dio_texture_data *repainted; // What stands in for it, or NULL.
    uint64_t replaced_in;              // The sync that last changed it.
    bool wanted[2];                    // As data and as a colour.
    device_texture built[2];
} texture_entry;

typedef struct decode_job {
    uint32_t slot;
    bool is_color;
    const dio_texture_data *data;
    device_texture made;
    bool decoded;
    dio_error error;
} decode_job;

struct textures {
    const render_context *context;
    ARRAY(texture_entry) entries;
    ARRAY(decode_job) jobs;
    uint64_t syncs;
};

textures *textures_new(const render_context *context) {
    textures *state = calloc(1, sizeof *state);
    if (state) {
        state->context = context;
    }
    return state;
}

static void free_device_texture(gpu *device, device_texture *texture) {
    gpu_buffer_free(device, texture->buffer);
    if (texture->image) {
        gpu_texture_free(device, texture->image);
    }
    *texture = (device_texture){0};
}

static void empty_entry(textures *state, texture_entry *entry) {
    free_device_texture(state->context->device, &entry->built[0]);
    free_device_texture(state->context->device, &entry->built[1]);
    blob_release(entry->data);
    blob_release(entry->repainted);
    *entry = (texture_entry){.replaced_in = state->syncs};
}

void textures_free(textures *state) {
    if (!state) {
        return;
    }
    for (size_t i = 0; i < state->entries.count; i++) {
        empty_entry(state, &state->entries.at[i]);
    }
    for (size_t i = 0; i < state->jobs.count; i++) {
        free_device_texture(state->context->device, &state->jobs.at[i].made);
    }
    ARRAY_FREE(state->entries);
    ARRAY_FREE(state->jobs);
    free(state);
}

bool textures_sync(textures *state, const scene *source) {
    size_t count = MAX(scene_slot_count(source, SCENE_TEXTURES), state->entries.count);
    if (!ARRAY_RESIZE(state->entries, count)) {
        return false;
    }
    state->syncs++;
    scene_changes changes = scene_changed(source, SCENE_TEXTURES);
    for (size_t i = 0; i < changes.count; i++) {
        texture_entry *entry = &state->entries.at[changes.slots[i]];
        const dio_texture_data *data = scene_texture_at(source, changes.slots[i]);
        if (data != entry->data) {
            empty_entry(state, entry);
            entry->data = blob_retain(data);
        }
        entry->replaced_in = state->syncs;
    }
    return true;
}

bool textures_replaced(const textures *state, uint32_t slot) {
    return slot != SCENE_NONE && state->entries.at[slot].replaced_in == state->syncs;
}

bool textures_want(textures *state, uint32_t slot, bool is_color) {
    texture_entry *entry = &state->entries.at[slot];
    if (entry->wanted[is_color] || !entry->data) {
        return true;
    }
    entry->wanted[is_color] = true;
    return ARRAY_PUSH(state->jobs, (decode_job){slot, is_color,
                                                entry->repainted ? entry->repainted : entry->data});
}

static void decode(void *context, size_t index, uint32_t worker) {
    (void)worker;
    decode_job *job = (decode_job *)context + index;
    job->decoded = mips_build(job->data, &job->made.layout, job->is_color,
                              gpu_buffer_mapped(job->made.buffer), &job->error);
}

static bool move_to_image(gpu *device, device_texture *texture, bool is_color) {
    const mip_layout *layout = &texture->layout;
    texture->image =
        gpu_texture_new(device, layout->width, layout->height, layout->level_count, is_color);
    for (uint32_t level = 0; texture->image && level < layout->level_count; level++) {
        gpu_texture_copy_level(device, texture->image, level, texture->buffer,
                               4 * mip_first_texel(layout, level),
                               mip_side(layout->width, level) + 2);
    }
    gpu_buffer_free(device, texture->buffer);
    texture->buffer = NULL;
    return texture->image != NULL;
}

static bool finish_job(textures *state, decode_job *job, dio_error *error) {
    const render_context *context = state->context;
    if (!job->decoded) {
        free_device_texture(context->device, &job->made);
        if (job->error.code == DIO_OUT_OF_MEMORY) {
            return FAIL_MEMORY(error);
        }
        const char *name = job->data->name;
        log_warning(&context->log, "%s: %s; it is drawn without this texture",
                    name && *name ? name : "a texture", job->error.message);
        return true;
    }
    if (!context->on_host && !move_to_image(context->device, &job->made, job->is_color)) {
        return FAIL_MEMORY(error);
    }
    state->entries.at[job->slot].built[job->is_color] = job->made;
    job->made = (device_texture){0};
    return true;
}

static int compare_largest_first(const void *a, const void *b) {
    const decode_job *first = a;
    const decode_job *second = b;
    return (first->data->byte_count < second->data->byte_count) -
           (first->data->byte_count > second->data->byte_count);
}

// Gives buffers to as many jobs from `first` as make one group, and says where the group ends.
static bool allocate_group(textures *state, size_t first, size_t *end, dio_error *error) {
    size_t bytes = 0;
    for (*end = first; *end < state->jobs.count; ++*end) {
        if (!state->context->on_host && bytes > STAGED_BYTES) {
            break;
        }
        decode_job *job = &state->jobs.at[*end];
        if (!mips_lay_out(job->data, &job->made.layout, error)) {
            return false;
        }
        bytes += job->made.layout.bytes;
        job->made.buffer =
            gpu_buffer_new(state->context->device, job->made.layout.bytes, GPU_MEMORY_SHARED);
        if (!job->made.buffer) {
            return FAIL_MEMORY(error);
        }
    }
    return true;
}

bool textures_prepare(textures *state, dio_error *error) {
    if (state->jobs.count > 1) {
        qsort(state->jobs.at, state->jobs.count, sizeof(decode_job), compare_largest_first);
    }
    for (size_t first = 0, end = 0; first < state->jobs.count; first = end) {
        if ((first > 0 && !gpu_wait(state->context->device, error)) ||
            !allocate_group(state, first, &end, error)) {
            return false;
        }
        pool_for(state->context->workers, end - first, decode, state->jobs.at + first);
        for (size_t i = first; i < end; i++) {
            if (!finish_job(state, &state->jobs.at[i], error)) {
                return false;
            }
        }
    }
    ARRAY_FREE(state->jobs);
    return true;
}

const device_texture *textures_get(const textures *state, uint32_t slot, bool is_color) {
    const device_texture *texture = &state->entries.at[slot].built[is_color];
    return texture->buffer || texture->image ? texture : NULL;
}

const device_texture *textures_feed(textures *state, uint32_t slot, bool is_color,
                                    uint64_t revision) {
    device_texture *texture = &state->entries.at[slot].built[is_color];
    if (!textures_get(state, slot, is_color) || texture->fed == revision) {
        return NULL;
    }
    texture->fed = revision;
    return texture;
}

void textures_copy_area(gpu *device, const device_texture *texture, const gpu_buffer *levels,
                        pixel_area changed) {
    const mip_layout *layout = &texture->layout;
    for (uint32_t level = 0; texture->image && level < layout->level_count; level++) {
        pixel_area part = mip_area(layout, changed, level);
        uint32_t row = mip_side(layout->width, level) + 2;
        size_t first = mip_first_texel(layout, level) + (size_t)part.top * row + (size_t)part.left;
        gpu_rectangle rectangle = {(uint32_t)part.left, (uint32_t)part.top,
                                   (uint32_t)(part.right - part.left),
                                   (uint32_t)(part.bottom - part.top)};
        gpu_texture_update(device, texture->image, level, rectangle, levels, 4 * first, row);
    }
}

// A card's copy is fed from a buffer, which a texture keeps from its first change on.
static bool repaint_built(const render_context *context, device_texture *texture,
                          const dio_texture_data *texels, bool is_color, pixel_area changed) {
    const mip_layout *layout = &texture->layout;
    pixel_area rebuilt = texture->buffer ? changed : area_of_size(layout->width, layout->height);
    if (!gpu_buffer_fit(context->device, &texture->buffer, layout->bytes, GPU_MEMORY_SHARED)) {
        return false;
    }
    uint32_t *words = gpu_buffer_upload(context->device, texture->buffer, 0, layout->bytes);
    if (!words) {
        return false;
    }
    mips_update(texels, layout, is_color, words, rebuilt);
    textures_copy_area(context->device, texture, texture->buffer, changed);
    texture->fed = 0;
    return true;
}

bool textures_repaint(textures *state, uint32_t slot, const dio_texture_data *texels,
                      pixel_area changed) {
    texture_entry *entry = &state->entries.at[slot];
    blob_retain(texels);
    blob_release(entry->repainted);
    entry->repainted = texels;
    for (int is_color = 0; is_color < 2; is_color++) {
        if (textures_get(state, slot, is_color) &&
            !repaint_built(state->context, &entry->built[is_color], texels, is_color, changed)) {
            return false;
        }
    }
    return true;
}

void textures_revert(textures *state, uint32_t slot) {
    if (slot < state->entries.count && state->entries.at[slot].repainted) {
        empty_entry(state, &state->entries.at[slot]);
    }
}
