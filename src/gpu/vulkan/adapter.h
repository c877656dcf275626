// A physical device, and what it can do.
#pragma once

#include "diorama/target.h"
#include "gpu/vulkan/instance.h"

typedef struct adapter {
    instance *vulkan;
    VkPhysicalDevice handle;
    dio_device description;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    uint64_t driver_release; // Greater for a newer release of one driver.
    uint64_t largest_allocation;
    uint64_t most_rays; // In one row of a ray-tracing pipeline's launch.
    uint32_t texture_limit;
    uint32_t scalar_lanes;     // See gpu.h.
    uint32_t ray_handle_bytes; // Of a ray-tracing pipeline's shader groups.
    uint32_t queue_family;
    uint32_t timestamp_bits;

    // What only some shaders need.
    bool has_doubles;
    bool has_long_atomics;
    bool has_shuffles;
    bool can_preserve_nans;
} adapter;

// False if the device lacks something that every frame needs.
bool adapter_examine(instance *vulkan, VkPhysicalDevice handle, adapter *examined);

// Makes the logical device, with the features that are used and one queue.
VkResult adapter_create_device(const adapter *chosen, bool import_host_memory, VkDevice *device);

// What buffers may also be used for on a device that traces rays.
VkBufferUsageFlags adapter_ray_usage(const adapter *chosen);

bool adapter_has_extension(const adapter *chosen, const char *name);

// Whether it has swapchains, and its instance some kind of surface.
bool adapter_can_present(const adapter *chosen);

// The device that `wanted` names, as dio_options.device. The caller closes its instance.
bool adapter_choose(const char *wanted, bool for_windows, const dio_log *log, adapter *chosen,
                    dio_error *error);
