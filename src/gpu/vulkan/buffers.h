// A buffer is a range of one of memory.h's blocks.
#pragma once

#include "gpu/vulkan/commands.h"
#include "gpu/vulkan/memory.h"

enum {
    BUFFER_ALIGNMENT = 64
};

struct gpu_buffer {
    retired retirement;
    allocation memory;
    size_t size;
};

gpu_buffer *buffer_new(gpu *device, size_t size, memory_use use);

// Where one of its bytes lies in `memory.buffer`.
static inline VkDeviceSize buffer_offset(const gpu_buffer *buffer, size_t offset) {
    return buffer->memory.place.offset + offset;
}
