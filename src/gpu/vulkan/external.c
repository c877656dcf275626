#include "gpu/external.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "gpu/vulkan/buffers.h"

#define HANDLE_TYPE VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define USAGE                                                                                      \
    (VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |              \
     VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)

static bool can_share(const gpu *device) {
    const adapter *physical = &device->physical;
    VkExternalBufferProperties offered = {TYPE(EXTERNAL_BUFFER_PROPERTIES)};
    VkPhysicalDeviceExternalBufferInfo wanted = {TYPE(PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO),
                                                 .usage = USAGE, .handleType = HANDLE_TYPE};
    physical->vulkan->vk.GetPhysicalDeviceExternalBufferProperties(physical->handle, &wanted,
                                                                   &offered);
    return device->vk.GetMemoryFdKHR && offered.externalMemoryProperties.externalMemoryFeatures ==
                                            (VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT |
                                             VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT);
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

static bool check(gpu *device, VkResult result, dio_error *error) {
    return device_check(device, result, "sharing memory") || (gpu_wait(device, error) && false);
}

static void destroy(gpu *device, retired *thing) {
    gpu_buffer *buffer = (gpu_buffer *)thing;
    device->vk.DestroyBuffer(device->handle, buffer->memory.buffer, NULL);
    device->vk.FreeMemory(device->handle, buffer->memory.memory, NULL);
    free(buffer);
}

void gpu_external_free(gpu *device, gpu_buffer *buffer) {
    if (buffer) {
        commands_retire(device, &buffer->retirement, destroy);
    }
}

static gpu_buffer *new_unbound(gpu *device, uint64_t size, VkMemoryRequirements *needs,
                               dio_error *error) {
    const dio_device *described = &device->traits.device;
    if (!can_share(device)) {
        error_set(error, DIO_UNSUPPORTED, "%s (%s) cannot share buffers by file descriptor",
                  described->name, described->driver);
        return NULL;
    }
    if (size > device->physical.largest_allocation) {
        error_set(error, DIO_PAST_LIMIT, "it takes %" PRIu64 " bytes, and %s allows %" PRIu64, size,
                  described->name, device->physical.largest_allocation);
        return NULL;
    }
    VkExternalMemoryBufferCreateInfo external = {TYPE(EXTERNAL_MEMORY_BUFFER_CREATE_INFO),
                                                 .handleTypes = HANDLE_TYPE};
    VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .pNext = &external, .size = size,
                               .usage = USAGE};
    gpu_buffer *buffer = calloc(1, sizeof *buffer);
    VkResult result =
        buffer ? device->vk.CreateBuffer(device->handle, &info, NULL, &buffer->memory.buffer)
               : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!check(device, result, error) || !buffer) {
        free(buffer);
        return NULL;
    }
    buffer->size = size;
    device->vk.GetBufferMemoryRequirements(device->handle, buffer->memory.buffer, needs);
    return buffer;
}

// `sharing` says whether to export or import.
static VkResult allocate(gpu *device, gpu_buffer *buffer, const dio_shared_memory *memory,
                         const void *sharing) {
    VkMemoryAllocateFlagsInfo flags = {TYPE(MEMORY_ALLOCATE_FLAGS_INFO), .pNext = sharing,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {TYPE(MEMORY_ALLOCATE_INFO), .pNext = &flags,
                                 .allocationSize = memory->size, .memoryTypeIndex = memory->type};
    VkDeviceMemory made = VK_NULL_HANDLE;
    VkResult result = device->vk.AllocateMemory(device->handle, &info, NULL, &made);
    buffer->memory.memory = result == VK_SUCCESS ? made : VK_NULL_HANDLE;
    return result;
}

static bool bind_memory(gpu *device, gpu_buffer *buffer, dio_error *error) {
    allocation *held = &buffer->memory;
    if (!check(device, device->vk.BindBufferMemory(device->handle, held->buffer, held->memory, 0),
               error)) {
        return false;
    }
    held->address = device->vk.GetBufferDeviceAddress(
        device->handle,
        &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO), .buffer = held->buffer});
    return true;
}

// What the memory held before must not reach another process.
static bool clear_and_export(gpu *device, gpu_buffer *buffer, int32_t *descriptor,
                             dio_error *error) {
    gpu_buffer_fill(device, buffer, 0, buffer->size, 0);
    VkMemoryGetFdInfoKHR info = {TYPE(MEMORY_GET_FD_INFO_KHR), .memory = buffer->memory.memory,
                                 .handleType = HANDLE_TYPE};
    if (!gpu_external_release(device, buffer, error) ||
        !check(device, device->vk.GetMemoryFdKHR(device->handle, &info, descriptor), error)) {
        return false;
    }
    fcntl(*descriptor, F_SETFD, FD_CLOEXEC);
    return true;
}

gpu_buffer *gpu_external_new(gpu *device, uint64_t size, dio_shared_memory *made,
                             dio_error *error) {
    VkMemoryRequirements needs;
    gpu_buffer *buffer = new_unbound(device, size, &needs, error);
    if (!buffer) {
        return NULL;
    }
    int type = memory_pick_type(device, MEMORY_DEVICE, needs.memoryTypeBits);
    *made = identity_of(device);
    made->size = needs.size;
    made->type = (uint32_t)type;
    VkExportMemoryAllocateInfo sharing = {TYPE(EXPORT_MEMORY_ALLOCATE_INFO),
                                          .handleTypes = HANDLE_TYPE};
    VkResult result =
        type < 0 ? VK_ERROR_OUT_OF_DEVICE_MEMORY : allocate(device, buffer, made, &sharing);
    if (!check(device, result, error) || !bind_memory(device, buffer, error) ||
        !clear_and_export(device, buffer, &made->descriptor, error)) {
        gpu_external_free(device, buffer);
        return NULL;
    }
    return buffer;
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
           FAIL(error, DIO_BAD_VALUE, "buffers cannot be in memory of type %u", memory->type);
}

static bool is_same_file(int a, int b) {
    struct stat first;
    struct stat second;
    return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// The driver takes the descriptor that it is given. lavapipe does so even when it fails.
static bool import_memory(gpu *device, gpu_buffer *buffer, const dio_shared_memory *memory,
                          dio_error *error) {
    VkImportMemoryFdInfoKHR sharing = {TYPE(IMPORT_MEMORY_FD_INFO_KHR), .handleType = HANDLE_TYPE,
                                       .fd = fcntl(memory->descriptor, F_DUPFD_CLOEXEC, 0)};
    if (sharing.fd < 0) {
        return FAIL(error, DIO_IO, "the memory's descriptor: %s", strerror(errno));
    }
    VkResult result = allocate(device, buffer, memory, &sharing);
    if (result != VK_SUCCESS && is_same_file(sharing.fd, memory->descriptor)) {
        close(sharing.fd);
    }
    return result == VK_SUCCESS || FAIL(error, DIO_BAD_VALUE,
                                        "%s does not take the descriptor for %" PRIu64
                                        " bytes of its memory (Vulkan error %d)",
                                        device->traits.device.name, memory->size, result);
}

gpu_buffer *gpu_external_import(gpu *device, uint64_t size, const dio_shared_memory *memory,
                                dio_error *error) {
    VkMemoryRequirements needs;
    gpu_buffer *buffer = new_unbound(device, size, &needs, error);
    if (buffer &&
        !(check_fit(device, memory, needs, error) && import_memory(device, buffer, memory, error) &&
          bind_memory(device, buffer, error))) {
        gpu_external_free(device, buffer);
        return NULL;
    }
    return buffer;
}

static void hand_over(gpu *device, const gpu_buffer *buffer, uint32_t from, uint32_t to) {
    VkBufferMemoryBarrier2 barrier = {TYPE(BUFFER_MEMORY_BARRIER_2),
                                      .srcStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                      .srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT,
                                      .dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT,
                                      .dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT |
                                                       VK_ACCESS_2_MEMORY_WRITE_BIT,
                                      .srcQueueFamilyIndex = from,
                                      .dstQueueFamilyIndex = to,
                                      .buffer = buffer->memory.buffer,
                                      .size = VK_WHOLE_SIZE};
    VkCommandBuffer recording = commands_record(device);
    if (recording) {
        device->vk.CmdPipelineBarrier2(
            recording, &(VkDependencyInfo){TYPE(DEPENDENCY_INFO), .bufferMemoryBarrierCount = 1,
                                           .pBufferMemoryBarriers = &barrier});
    }
}

void gpu_external_acquire(gpu *device, const gpu_buffer *buffer) {
    hand_over(device, buffer, VK_QUEUE_FAMILY_EXTERNAL, device->physical.queue_family);
}

bool gpu_external_release(gpu *device, const gpu_buffer *buffer, dio_error *error) {
    hand_over(device, buffer, device->physical.queue_family, VK_QUEUE_FAMILY_EXTERNAL);
    return gpu_wait(device, error);
}
