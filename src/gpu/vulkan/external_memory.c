#include "gpu/vulkan/external_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "gpu/vulkan/memory.h"

bool external_is_offered(const gpu *device, const VkExternalMemoryProperties *offered) {
    VkExternalMemoryFeatureFlags both =
        VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT | VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT;
    return device->vk.GetMemoryFdKHR && (offered->externalMemoryFeatures & both) == both;
}

bool external_check(gpu *device, VkResult result, dio_error *error) {
    return device_check(device, result, "sharing memory") || gpu_explain_failure(device, error);
}

static dio_shared_memory identity_of(const gpu *device) {
    VkPhysicalDeviceIDProperties ids = {TYPE(PHYSICAL_DEVICE_ID_PROPERTIES)};
    device->physical.vulkan->vk.GetPhysicalDeviceProperties2(
        device->physical.handle,
        &(VkPhysicalDeviceProperties2){TYPE(PHYSICAL_DEVICE_PROPERTIES_2), .pNext = &ids});
    dio_shared_memory own = {.descriptor = -1};
    memcpy(own.device_uuid, ids.deviceUUID, sizeof own.device_uuid);
    memcpy(own.driver_uuid, ids.driverUUID, sizeof own.driver_uuid);
    return own;
}

// `sharing` says whether to export or import.
static VkResult allocate(gpu *device, const dio_shared_memory *memory, const void *sharing,
                         VkDeviceMemory *made) {
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .pNext = sharing,
                                 .allocationSize = memory->size, .memoryTypeIndex = memory->type};
    return device->vk.AllocateMemory(device->handle, &info, NULL, made);
}

VkDeviceMemory external_allocate(gpu *device, external_needs needs, dio_shared_memory *made,
                                 dio_error *error) {
    int type = memory_pick_type(device, MEMORY_IMAGES, needs.memory.memoryTypeBits);
    *made = identity_of(device);
    made->size = needs.memory.size;
    made->type = (uint32_t)type;
    VkExportMemoryAllocateInfo sharing = {TYPE(EXPORT_MEMORY_ALLOCATE_INFO), .pNext = needs.chain,
                                          .handleTypes = EXTERNAL_HANDLE_TYPE};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult result = type < 0 || made->size > device->physical.largest_allocation
                          ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                          : allocate(device, made, &sharing, &memory);
    return external_check(device, result, error) ? memory : VK_NULL_HANDLE;
}

bool external_export(gpu *device, VkDeviceMemory memory, int32_t *descriptor, dio_error *error) {
    VkMemoryGetFdInfoKHR info = {TYPE(MEMORY_GET_FD_INFO_KHR), .memory = memory,
                                 .handleType = EXTERNAL_HANDLE_TYPE};
    int exported = -1;
    if (!external_check(device, device->vk.GetMemoryFdKHR(device->handle, &info, &exported),
                        error)) {
        return false;
    }
    fcntl(exported, F_SETFD, FD_CLOEXEC);
    *descriptor = exported;
    return true;
}

static bool check_fit(const gpu *device, const dio_shared_memory *memory,
                      VkMemoryRequirements needs, dio_error *error) {
    dio_shared_memory own = identity_of(device);
    if (memcmp(own.device_uuid, memory->device_uuid, sizeof own.device_uuid) != 0 ||
        memcmp(own.driver_uuid, memory->driver_uuid, sizeof own.driver_uuid) != 0) {
        return FAIL(error, DIO_UNSUPPORTED,
                    "the memory is of another device or driver than this target's, %s (%s)",
                    device->traits.device.name, device->traits.device.driver);
    }
    if (memory->size < needs.size || memory->size > device->physical.largest_allocation) {
        return FAIL(error, DIO_BAD_VALUE,
                    "the memory has %" PRIu64 " bytes, and must have from %" PRIu64 " to %" PRIu64,
                    memory->size, (uint64_t)needs.size, device->physical.largest_allocation);
    }
    return (memory->type < 32 && needs.memoryTypeBits >> memory->type & 1) ||
           FAIL(error, DIO_BAD_VALUE, "it cannot be in memory of type %u", memory->type);
}

static bool is_same_file(int a, int b) {
    struct stat first;
    struct stat second;
    return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// The driver takes the descriptor that it is given. lavapipe does so even when it fails.
VkDeviceMemory external_import(gpu *device, external_needs needs, const dio_shared_memory *memory,
                               dio_error *error) {
    if (!check_fit(device, memory, needs.memory, error)) {
        return VK_NULL_HANDLE;
    }
    VkImportMemoryFdInfoKHR sharing = {TYPE(IMPORT_MEMORY_FD_INFO_KHR), .pNext = needs.chain,
                                       .handleType = EXTERNAL_HANDLE_TYPE,
                                       .fd = fcntl(memory->descriptor, F_DUPFD_CLOEXEC, 0)};
    if (sharing.fd < 0) {
        error_set(error, DIO_IO, "the memory's descriptor: %s", strerror(errno));
        return VK_NULL_HANDLE;
    }
    VkDeviceMemory made = VK_NULL_HANDLE;
    VkResult result = allocate(device, memory, &sharing, &made);
    if (result == VK_SUCCESS) {
        return made;
    }
    if (is_same_file(sharing.fd, memory->descriptor)) {
        close(sharing.fd);
    }
    error_set(error, DIO_BAD_VALUE,
              "%s does not take the descriptor for %" PRIu64
              " bytes of its memory (Vulkan error %d)",
              device->traits.device.name, memory->size, result);
    return VK_NULL_HANDLE;
}
