#include "gpu/vulkan/buffers.h"

#include "base/vector.h"

gpu_buffer *buffer_new(gpu *device, size_t size, memory_use use) {
    gpu_buffer *buffer = device_failed(device) ? NULL : device_calloc(device, sizeof *buffer);
    if (!buffer) {
        return NULL;
    }
    buffer->size = size;
    VkMemoryRequirements needs = {.size = align_up(MIN(size, SIZE_MAX / 2), BUFFER_ALIGNMENT) +
                                          BUFFER_ALIGNMENT,
                                  .alignment = BUFFER_ALIGNMENT,
                                  .memoryTypeBits = UINT32_MAX};
    if (!memory_allocate(device, use, needs, &buffer->memory)) {
        free(buffer);
        return NULL;
    }
    return buffer;
}

gpu_buffer *gpu_buffer_new(gpu *device, size_t size, gpu_memory memory) {
    return buffer_new(device, size, memory == GPU_MEMORY_SHARED ? MEMORY_SHARED : MEMORY_DEVICE);
}

static void destroy_buffer(gpu *device, retired *thing) {
    gpu_buffer *buffer = (gpu_buffer *)thing;
    memory_release(device, &buffer->memory);
    free(buffer);
}

void gpu_buffer_free(gpu *device, gpu_buffer *buffer) {
    if (buffer) {
        commands_retire(device, &buffer->retirement, destroy_buffer);
    }
}

bool gpu_buffer_fit(gpu *device, gpu_buffer **buffer, size_t size, gpu_memory memory) {
    size_t held = gpu_buffer_size(*buffer);
    if (*buffer && held >= size) {
        return true;
    }
    // Room to spare, so that steady growth does not allocate in every frame.
    size_t roomy = MIN(held + held / 4, device->physical.largest_allocation / 2);
    gpu_buffer_free(device, *buffer);
    *buffer = gpu_buffer_new(device, MAX(size, roomy), memory);
    return *buffer != NULL;
}

gpu_address gpu_buffer_address(const gpu_buffer *buffer) {
    return buffer ? buffer->memory.address : 0;
}

size_t gpu_buffer_size(const gpu_buffer *buffer) {
    return buffer ? buffer->size : 0;
}

void *gpu_buffer_mapped(const gpu_buffer *buffer) {
    return buffer ? buffer->memory.mapped : NULL;
}

void *gpu_buffer_upload(gpu *device, gpu_buffer *buffer, size_t offset, size_t size) {
    if (!buffer) {
        return NULL;
    }
    if (buffer->memory.mapped) {
        commands_drain(device);
        return buffer->memory.mapped + offset;
    }
    // Recording begins first, so that the staging memory outlasts this call.
    gpu_buffer *staging = commands_record(device) ? buffer_new(device, size, MEMORY_SHARED) : NULL;
    void *contents = gpu_buffer_mapped(staging);
    gpu_buffer_copy(device, buffer, offset, staging, 0, size);
    gpu_buffer_free(device, staging);
    return contents;
}

void gpu_buffer_fill(gpu *device, gpu_buffer *buffer, size_t offset, size_t size, uint32_t word) {
    VkCommandBuffer recording = buffer && size > 0 ? commands_record(device) : NULL;
    if (recording) {
        device->vk.CmdFillBuffer(recording, buffer->memory.buffer, buffer_offset(buffer, offset),
                                 size, word);
    }
}

void gpu_buffer_copy(gpu *device, gpu_buffer *to, size_t to_offset, const gpu_buffer *from,
                     size_t from_offset, size_t size) {
    VkCommandBuffer recording = to && from && size > 0 ? commands_record(device) : NULL;
    if (recording) {
        VkBufferCopy region = {buffer_offset(from, from_offset), buffer_offset(to, to_offset),
                               size};
        device->vk.CmdCopyBuffer(recording, from->memory.buffer, to->memory.buffer, 1, &region);
    }
}
