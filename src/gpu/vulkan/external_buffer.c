// Buffers that another process reaches too.
#include <inttypes.h>
#include <stdlib.h>

#include "base/error.h"
#include "gpu/vulkan/buffers.h"
#include "gpu/vulkan/external_memory.h"

#define USAGE                                                                                      \
    (VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |              \
     VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT)

static const VkMemoryAllocateFlagsInfo BY_ADDRESS = {
    TYPE(MEMORY_ALLOCATE_FLAGS_INFO), .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};

static bool can_share(const gpu *device) {
    const adapter *physical = &device->physical;
    VkExternalBufferProperties offered = {TYPE(EXTERNAL_BUFFER_PROPERTIES)};
    VkPhysicalDeviceExternalBufferInfo wanted = {TYPE(PHYSICAL_DEVICE_EXTERNAL_BUFFER_INFO),
                                                 .usage = USAGE,
                                                 .handleType = EXTERNAL_HANDLE_TYPE};
    physical->vulkan->vk.GetPhysicalDeviceExternalBufferProperties(physical->handle, &wanted,
                                                                   &offered);
    const VkExternalMemoryProperties *memory = &offered.externalMemoryProperties;
    return external_is_offered(device, memory) &&
           !(memory->externalMemoryFeatures & VK_EXTERNAL_MEMORY_FEATURE_DEDICATED_ONLY_BIT);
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
                                                 .handleTypes = EXTERNAL_HANDLE_TYPE};
    VkBufferCreateInfo info = {TYPE(BUFFER_CREATE_INFO), .pNext = &external, .size = size,
                               .usage = USAGE};
    gpu_buffer *buffer = calloc(1, sizeof *buffer);
    VkResult result =
        buffer ? device->vk.CreateBuffer(device->handle, &info, NULL, &buffer->memory.buffer)
               : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (!external_check(device, result, error) || !buffer) {
        free(buffer);
        return NULL;
    }
    buffer->size = size;
    device->vk.GetBufferMemoryRequirements(device->handle, buffer->memory.buffer, needs);
    return buffer;
}

static bool bind_memory(gpu *device, gpu_buffer *buffer, VkDeviceMemory memory, dio_error *error) {
    allocation *held = &buffer->memory;
    held->memory = memory;
    if (!memory ||
        !external_check(device,
                        device->vk.BindBufferMemory(device->handle, held->buffer, held->memory, 0),
                        error)) {
        return false;
    }
    held->address = device->vk.GetBufferDeviceAddress(
        device->handle,
        &(VkBufferDeviceAddressInfo){TYPE(BUFFER_DEVICE_ADDRESS_INFO), .buffer = held->buffer});
    return true;
}

gpu_buffer *gpu_external_new(gpu *device, uint64_t size, dio_shared_memory *made,
                             dio_error *error) {
    external_needs needs = {.chain = &BY_ADDRESS};
    gpu_buffer *buffer = new_unbound(device, size, &needs.memory, error);
    if (buffer &&
        bind_memory(device, buffer, external_allocate(device, needs, made, error), error)) {
        // What the memory held before must not reach another process.
        gpu_buffer_fill(device, buffer, 0, buffer->size, 0);
        if (gpu_external_release(device, buffer, error) &&
            external_export(device, buffer->memory.memory, &made->descriptor, error)) {
            return buffer;
        }
    }
    gpu_external_free(device, buffer);
    return NULL;
}

gpu_buffer *gpu_external_import(gpu *device, uint64_t size, const dio_shared_memory *memory,
                                dio_error *error) {
    external_needs needs = {.chain = &BY_ADDRESS};
    gpu_buffer *buffer = new_unbound(device, size, &needs.memory, error);
    if (buffer &&
        !bind_memory(device, buffer, external_import(device, needs, memory, error), error)) {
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
