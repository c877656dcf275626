// Memory that is exported to, or imported from, an opaque file descriptor.
#pragma once

#include "gpu/external.h"
#include "gpu/vulkan/device.h"

#define EXTERNAL_HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT

// What a buffer or an image asks of its memory.
typedef struct external_needs {
    VkMemoryRequirements memory; // Its size counts from the memory's start.
    const void *chain;           // For VkMemoryAllocateInfo, of which it is the end.
} external_needs;

// Whether what the driver says of a buffer or an image lets it be both leased and imported.
bool external_is_offered(const gpu *device, const VkExternalMemoryProperties *offered);

// As device_check, but the failure is reported at once.
bool external_check(gpu *device, VkResult result, dio_error *error);

// Allocates it, and describes it in `made` but for the descriptor. VK_NULL_HANDLE on failure.
VkDeviceMemory external_allocate(gpu *device, external_needs needs, dio_shared_memory *made,
                                 dio_error *error);
bool external_export(gpu *device, VkDeviceMemory memory, int32_t *descriptor, dio_error *error);

// The descriptor stays the caller's. VK_NULL_HANDLE on failure.
VkDeviceMemory external_import(gpu *device, external_needs needs, const dio_shared_memory *memory,
                               dio_error *error);
