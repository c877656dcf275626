#include "render/plan/resources.h"

#include <string.h>

#include "base/blob.h"
#include "base/error.h"
#include "render/sharing/feeds.h"
#include "scene/plans.h"
#include "scene/texels.h"

static void drop_texture(read_texture *texture, gpu *device) {
    blob_release(texture->record);
    texture->record = NULL;
    picture_free(device, &texture->copy);
    levels_free(device, &texture->levels);
    levels_free(device, &texture->cube_levels);
}

void resources_free(pass_resources *resources, gpu *device) {
    for (size_t i = 0; i < resources->buffers.count; i++) {
        picture_free(device, &resources->buffers.at[i]);
    }
    for (size_t i = 0; i < resources->textures.count; i++) {
        drop_texture(&resources->textures.at[i], device);
    }
    for (size_t i = 0; i < COUNT_OF(resources->levels); i++) {
        levels_free(device, &resources->levels[i]);
    }
    ARRAY_FREE(resources->buffers);
    ARRAY_FREE(resources->textures);
}

// No bytes stand for zeros.
static bool upload(gpu *device, const owned_picture *to, const uint8_t *bytes, size_t from,
                   size_t end) {
    void *place = gpu_buffer_upload(device, to->buffer, from, end - from);
    if (place) {
        (void)(bytes ? memcpy(place, bytes + from, end - from) : memset(place, 0, end - from));
    }
    return place != NULL;
}

static bool sync_buffer(owned_picture *kept, gpu *device, scene_buffer given) {
    if (!given.data.byte_count) {
        picture_free(device, kept);
        return true;
    }
    data_shape shape = buffer_shape(&given.data);
    if (!picture_has_shape(kept, shape.format, shape.size)) {
        return picture_fit(device, kept, shape.format, shape.size) &&
               upload(device, kept, given.data.bytes, 0, given.data.byte_count);
    }
    gpu_barrier(device); // The last upload may not have been submitted, if nothing was drawn.
    return given.changed_to <= given.changed_from ||
           upload(device, kept, given.data.bytes, given.changed_from, given.changed_to);
}

bool resources_sync(pass_resources *resources, gpu *device, const scene *source) {
    scene_changes changes = scene_changed(source, SCENE_TEXTURES);
    for (size_t i = 0; i < changes.count; i++) {
        uint32_t slot = changes.slots[i];
        if (slot < resources->textures.count &&
            resources->textures.at[slot].record != scene_texture_at(source, slot)) {
            drop_texture(&resources->textures.at[slot], device);
        }
    }
    changes = scene_changed(source, SCENE_BUFFERS);
    bool synced = ARRAY_RESIZE(resources->buffers, scene_slot_count(source, SCENE_BUFFERS));
    for (size_t i = 0; synced && i < changes.count; i++) {
        synced = sync_buffer(&resources->buffers.at[changes.slots[i]], device,
                             scene_buffer_at(source, changes.slots[i]));
    }
    return synced;
}

bool resources_want_texture(pass_resources *resources, const scene *source, uint32_t slot) {
    if (!ARRAY_RESIZE(resources->textures, scene_slot_count(source, SCENE_TEXTURES))) {
        return false;
    }
    read_texture *texture = &resources->textures.at[slot];
    if (!texture->record) {
        texture->record = blob_retain(scene_texture_at(source, slot));
    }
    return true;
}

uint32_t texels_form(const dio_texture_data *texels) {
    return DIO_TOP_FIRST | (texels->format == DIO_TEXTURE_FORMAT_RGBA32F ? DIO_FLOATS : DIO_BYTES);
}

bool resources_texture(pass_resources *resources, const render_context *context,
                       const flat_layers *layers, uint32_t slot, pass_picture *picture,
                       dio_error *error) {
    gpu *device = context->device;
    read_texture *texture = &resources->textures.at[slot];
    gpu_address fed = feeds_address(context->fed, slot);
    if (fed) {
        const dio_texture_data *canvas = texture->record;
        *picture =
            picture_at(fed, texels_form(canvas), (uint32_t[]){canvas->width, canvas->height, 1});
        return true;
    }
    uint64_t revision = 0;
    const dio_texture_data *updated = flat_layers_texels(layers, slot, &revision);
    bool ready = texture->copy.buffer && texture->revision == revision;
    if (!ready) {
        const dio_texture_data *texels =
            updated ? blob_retain(updated) : texels_unpack(texture->record, error);
        ready = texels && ((picture_fit(device, &texture->copy, texels_form(texels),
                                        (uint32_t[]){texels->width, texels->height, 1}) &&
                            upload(device, &texture->copy, texels->bytes, 0, texels->byte_count)) ||
                           FAIL_MEMORY(error));
        blob_release(texels);
        texture->revision = revision;
        texture->levels.made_of = texture->cube_levels.made_of = (pass_picture){0};
    }
    *picture = texture->copy.picture;
    return ready;
}
