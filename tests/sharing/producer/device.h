// A Vulkan device with one command buffer and one mapped buffer. Any failure ends the process.
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan_core.h>

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define MUST(call) must((call) == VK_SUCCESS, #call)
#define EXTENSION(own, name) ((PFN_##name)vkGetDeviceProcAddr((own)->handle, #name))

enum {
    STAGING_BYTES = 1 << 16
};

typedef struct device {
    VkInstance instance;
    VkPhysicalDevice physical;
    VkDevice handle;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkBuffer staging;
    VkDeviceMemory staging_memory;
    void *staged;
    VkSemaphore done; // Null if the driver exports no sync files.
} device;

void must(bool is_so, const char *what);

void device_open(device *own, const uint8_t *device_uuid, const uint8_t *driver_uuid);
void device_close(device *own);

uint32_t device_memory_type(const device *own, uint32_t allowed, VkMemoryPropertyFlags flags);

// Waits for the commands before, and starts the next.
void device_begin(const device *own);

// Gives a sync file for them. If there is none to be had it waits, and gives -1.
int device_submit(const device *own);
