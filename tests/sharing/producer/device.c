#include "device.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void must(bool is_so, const char *what) {
    if (!is_so) {
        fprintf(stderr, "failed: %s\n", what);
        _Exit(1);
    }
}

// conda's loader does not find the lavapipe beside it.
static void open_instance(device *own) {
    void *lavapipe = dlopen("libvulkan_lvp.so", RTLD_NOW);
    VkDirectDriverLoadingInfoLUNARG driver = {TYPE(DIRECT_DRIVER_LOADING_INFO_LUNARG)};
    VkDirectDriverLoadingListLUNARG drivers = {TYPE(DIRECT_DRIVER_LOADING_LIST_LUNARG),
                                               .mode =
                                                   VK_DIRECT_DRIVER_LOADING_MODE_INCLUSIVE_LUNARG,
                                               .driverCount = 1, .pDrivers = &driver};
    const char *extension = VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME;
    VkInstanceCreateInfo info = {
        TYPE(INSTANCE_CREATE_INFO),
        .pApplicationInfo =
            &(VkApplicationInfo){TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3},
        .enabledExtensionCount = 1, .ppEnabledExtensionNames = &extension};
    if (lavapipe) {
        *(void **)&driver.pfnGetInstanceProcAddr = dlsym(lavapipe, "vk_icdGetInstanceProcAddr");
        info.pNext = &drivers;
    }
    if (vkCreateInstance(&info, NULL, &own->instance) != VK_SUCCESS) {
        // Debian 12's loader cannot be handed a driver, and finds its own.
        info.pNext = NULL;
        info.enabledExtensionCount = 0;
        MUST(vkCreateInstance(&info, NULL, &own->instance));
    }
}

static void choose(device *own, const uint8_t *device_uuid, const uint8_t *driver_uuid) {
    VkPhysicalDevice all[16];
    uint32_t count = 16;
    MUST(vkEnumeratePhysicalDevices(own->instance, &count, all));
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceIDProperties ids = {TYPE(PHYSICAL_DEVICE_ID_PROPERTIES)};
        vkGetPhysicalDeviceProperties2(
            all[i],
            &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &ids});
        if (memcmp(ids.deviceUUID, device_uuid, VK_UUID_SIZE) == 0 &&
            memcmp(ids.driverUUID, driver_uuid, VK_UUID_SIZE) == 0) {
            own->physical = all[i];
        }
    }
    must(own->physical, "finding the device");
}

static bool exports_sync_files(const device *own) {
    VkExternalSemaphoreProperties offered = {TYPE(EXTERNAL_SEMAPHORE_PROPERTIES)};
    VkPhysicalDeviceExternalSemaphoreInfo wanted = {
        TYPE(PHYSICAL_DEVICE_EXTERNAL_SEMAPHORE_INFO),
        .handleType = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT};
    vkGetPhysicalDeviceExternalSemaphoreProperties(own->physical, &wanted, &offered);
    return offered.externalSemaphoreFeatures & VK_EXTERNAL_SEMAPHORE_FEATURE_EXPORTABLE_BIT;
}

static void create(device *own) {
    const char *extensions[] = {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME,
                                VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME};
    bool has_sync_files = exports_sync_files(own);
    VkDeviceQueueCreateInfo queue = {TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {
        TYPE(DEVICE_CREATE_INFO), .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue,
        .enabledExtensionCount = 1 + has_sync_files, .ppEnabledExtensionNames = extensions};
    MUST(vkCreateDevice(own->physical, &info, NULL, &own->handle));
    if (has_sync_files) {
        VkExportSemaphoreCreateInfo exported = {TYPE(EXPORT_SEMAPHORE_CREATE_INFO),
                                                .handleTypes =
                                                    VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT};
        VkSemaphoreCreateInfo semaphore = {TYPE(SEMAPHORE_CREATE_INFO), .pNext = &exported};
        MUST(vkCreateSemaphore(own->handle, &semaphore, NULL, &own->done));
    }
    VkCommandPoolCreateInfo pool = {TYPE(COMMAND_POOL_CREATE_INFO),
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    MUST(vkCreateCommandPool(own->handle, &pool, NULL, &own->pool));
    VkCommandBufferAllocateInfo commands = {TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                            .commandPool = own->pool, .commandBufferCount = 1};
    MUST(vkAllocateCommandBuffers(own->handle, &commands, &own->commands));
}

uint32_t device_memory_type(const device *own, uint32_t allowed, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(own->physical, &memory);
    uint32_t type = 0;
    while (!(allowed >> type & 1) || (memory.memoryTypes[type].propertyFlags & flags) != flags) {
        must(++type < memory.memoryTypeCount, "finding a type of memory");
    }
    return type;
}

static void make_staging(device *own) {
    VkBufferCreateInfo buffer = {TYPE(BUFFER_CREATE_INFO), .size = STAGING_BYTES,
                                 .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                          VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    MUST(vkCreateBuffer(own->handle, &buffer, NULL, &own->staging));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(own->handle, own->staging, &needs);
    VkMemoryAllocateInfo memory = {
        TYPE(MEMORY_ALLOCATE_INFO), .allocationSize = needs.size,
        .memoryTypeIndex =
            device_memory_type(own, needs.memoryTypeBits, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)};
    MUST(vkAllocateMemory(own->handle, &memory, NULL, &own->staging_memory));
    MUST(vkBindBufferMemory(own->handle, own->staging, own->staging_memory, 0));
    MUST(vkMapMemory(own->handle, own->staging_memory, 0, VK_WHOLE_SIZE, 0, &own->staged));
}

void device_open(device *own, const uint8_t *device_uuid, const uint8_t *driver_uuid) {
    open_instance(own);
    choose(own, device_uuid, driver_uuid);
    create(own);
    make_staging(own);
}

void device_close(device *own) {
    vkDestroySemaphore(own->handle, own->done, NULL);
    vkDestroyCommandPool(own->handle, own->pool, NULL);
    vkDestroyBuffer(own->handle, own->staging, NULL);
    vkFreeMemory(own->handle, own->staging_memory, NULL);
    vkDestroyDevice(own->handle, NULL);
    vkDestroyInstance(own->instance, NULL);
}

void device_begin(const device *own) {
    MUST(vkDeviceWaitIdle(own->handle));
    MUST(vkBeginCommandBuffer(own->commands,
                              &(VkCommandBufferBeginInfo){TYPE(COMMAND_BUFFER_BEGIN_INFO)}));
}

int device_submit(const device *own) {
    VkQueue queue;
    vkGetDeviceQueue(own->handle, 0, 0, &queue);
    VkSubmitInfo info = {
        TYPE(SUBMIT_INFO), .commandBufferCount = 1, .pCommandBuffers = &own->commands,
        .signalSemaphoreCount = own->done != VK_NULL_HANDLE, .pSignalSemaphores = &own->done};
    MUST(vkEndCommandBuffer(own->commands));
    MUST(vkQueueSubmit(queue, 1, &info, VK_NULL_HANDLE));
    int fence = -1;
    if (own->done) {
        VkSemaphoreGetFdInfoKHR exported = {TYPE(SEMAPHORE_GET_FD_INFO_KHR), .semaphore = own->done,
                                            .handleType =
                                                VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT};
        MUST(EXTENSION(own, vkGetSemaphoreFdKHR)(own->handle, &exported, &fence));
    } else {
        MUST(vkQueueWaitIdle(queue));
    }
    return fence;
}
