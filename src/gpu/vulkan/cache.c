#include "gpu/vulkan/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/blob.h"
#include "base/os/cache.h"

static uint64_t key_of(const gpu *device) {
    const VkPhysicalDeviceProperties *properties = &device->physical.properties;
    char identity[512];
    snprintf(identity, sizeof identity, "%x %x %x %s " DIORAMA_VERSION, properties->vendorID,
             properties->deviceID, properties->driverVersion, device->traits.device.driver);
    return XXH3_64bits_withSeed(identity, strlen(identity),
                                XXH3_64bits(properties->pipelineCacheUUID, VK_UUID_SIZE));
}

VkPipelineCache cache_open(gpu *device) {
    const void *data = cache_read("pipelines", key_of(device));
    VkPipelineCacheCreateInfo info = {TYPE(PIPELINE_CACHE_CREATE_INFO),
                                      .initialDataSize = blob_size(data), .pInitialData = data};
    VkPipelineCache cache = VK_NULL_HANDLE;
    VkResult result = device->vk.CreatePipelineCache(device->handle, &info, NULL, &cache);
    blob_release(data);
    return result == VK_SUCCESS ? cache : VK_NULL_HANDLE;
}

void cache_save(gpu *device, VkPipelineCache cache) {
    size_t size = 0;
    if (device->vk.GetPipelineCacheData(device->handle, cache, &size, NULL) != VK_SUCCESS) {
        return;
    }
    void *data = malloc(size);
    if (data && device->vk.GetPipelineCacheData(device->handle, cache, &size, data) == VK_SUCCESS) {
        cache_write("pipelines", key_of(device), data, size);
    }
    free(data);
}
