// Device memory. Drivers allow few allocations, so small things share blocks. A block for buffers
// has one VkBuffer over all of it; images have blocks of their own, so the two never share a page.
// Whatever is mapped is coherent.
#pragma once

#include "gpu/vulkan/device.h"
#include "gpu/vulkan/ranges.h"

typedef enum memory_use {
    MEMORY_DEVICE,
    MEMORY_SHARED,
    MEMORY_STREAMED, // The host writes it, and shaders read it.
    MEMORY_IMAGES,
    MEMORY_USES,
} memory_use;

typedef struct allocation {
    struct memory_block *block;
    range place;
    VkDeviceMemory memory;
    VkBuffer buffer;     // The block's, in which this starts at place.offset.
    gpu_address address; // Of this allocation, as `mapped` is.
    uint8_t *mapped;
} allocation;

bool memory_start(gpu *device);
void memory_stop(gpu *device);

// The most suitable of the `allowed` types, or -1.
int memory_pick_type(const gpu *device, memory_use use, uint32_t allowed);

bool memory_allocate(gpu *device, memory_use use, VkMemoryRequirements needs, allocation *made);

// Accepts a zeroed allocation.
void memory_release(gpu *device, const allocation *released);
