#include "sharing/peer.h"

#include <unistd.h>

static void let_go(peer *other) {
    if (other->buffer && other->memory.descriptor >= 0) {
        close(other->memory.descriptor);
    }
    gpu_external_free(other->device, other->buffer);
    other->memory.descriptor = -1;
}

static void prepare(peer *other) {
    dio_error error;
    let_go(other);
    assert_ok(other->device || (other->device = gpu_open(NULL, &(dio_log){0}, &error)), error);
}

void peer_make(peer *other, size_t size) {
    dio_error error;
    prepare(other);
    assert_ok(other->buffer = gpu_external_new(other->device, size, &other->memory, &error), error);
}

void peer_import(peer *other, const dio_shared *shared) {
    dio_error error;
    prepare(other);
    const dio_shared_layout *layout = dio_shared_get_layout(shared);
    size_t size = layout->format == DIO_SHARED_NV12
                      ? layout->chroma_offset + layout->stride * ((layout->height + 1) / 2)
                      : layout->offset + layout->stride * layout->height;
    other->buffer = gpu_external_import(other->device, size, dio_shared_get_memory(shared), &error);
    assert_ok(other->buffer, error);
}

void peer_close(peer *other) {
    let_go(other);
    gpu_close(other->device);
    *other = (peer){0};
}

void peer_write(peer *other, const void *bytes) {
    dio_error error;
    size_t size = gpu_buffer_size(other->buffer);
    gpu_external_acquire(other->device, other->buffer);
    memcpy(gpu_buffer_upload(other->device, other->buffer, 0, size), bytes, size);
    assert_ok(gpu_external_release(other->device, other->buffer, &error), error);
}

void peer_read(peer *other, void *bytes) {
    dio_error error;
    size_t size = gpu_buffer_size(other->buffer);
    gpu_buffer *copy = gpu_buffer_new(other->device, size, GPU_MEMORY_SHARED);
    gpu_external_acquire(other->device, other->buffer);
    gpu_buffer_copy(other->device, copy, 0, other->buffer, 0, size);
    assert_ok(gpu_external_release(other->device, other->buffer, &error), error);
    memcpy(bytes, gpu_buffer_mapped(copy), size);
    gpu_buffer_free(other->device, copy);
}

dio_texture show_canvas(studio *room, uint32_t width, uint32_t height, dio_filter filter) {
    dio_error error;
    dio_texture canvas =
        dio_add_texture(room->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_CANVAS, width, height});
    dio_material_data screen = {.unlit = true, .base_color_map = {canvas, .filter = filter}};
    studio_add(room, room->quad, &screen,
               (dio_instance){.scale = {(float)width / (float)height, 1, 1}});
    assert_ok(dio_resize(room->target, width, height, &error), error);
    studio_draw(room, NULL);
    return canvas;
}
