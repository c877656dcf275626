#include "gpu/vulkan/image.h"

#include "base/error.h"
#include "base/vector.h"

static bool check_size(gpu *device, const device_image *image) {
    const VkPhysicalDeviceLimits *limits = &device->physical.properties.limits;
    uint32_t limit = limits->maxImageDimension2D;
    if (image->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) {
        limit = MIN(limit, MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
    }
    return (image->width <= limit && image->height <= limit) ||
           FAIL(&device->failure, DIO_PAST_LIMIT, "an image is %ux%u, and %s allows at most %ux%u",
                image->width, image->height, device->traits.device.name, limit, limit);
}

static bool bind_memory(gpu *device, device_image *image) {
    VkMemoryRequirements needs;
    device->vk.GetImageMemoryRequirements(device->handle, image->handle, &needs);
    return memory_allocate(device, MEMORY_IMAGES, needs, &image->memory) &&
           device_check(device,
                        device->vk.BindImageMemory(device->handle, image->handle,
                                                   image->memory.memory,
                                                   image->memory.place.offset),
                        "making an image");
}

VkImageCreateInfo device_image_describe(const device_image *image) {
    return (VkImageCreateInfo){
        TYPE(IMAGE_CREATE_INFO),          .imageType = VK_IMAGE_TYPE_2D,
        .format = image->format,          .extent = {image->width, image->height, 1},
        .mipLevels = image->levels,       .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT, .usage = image->usage};
}

bool device_image_create(gpu *device, device_image *image) {
    VkImageCreateInfo info = device_image_describe(image);
    if (device_failed(device) || !check_size(device, image) ||
        !device_check(device, device->vk.CreateImage(device->handle, &info, NULL, &image->handle),
                      "making an image") ||
        !bind_memory(device, image)) {
        return false;
    }
    VkImageViewCreateInfo view = {TYPE(IMAGE_VIEW_CREATE_INFO), .image = image->handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = image->format,
                                  .subresourceRange = {image->aspect, 0, image->levels, 0, 1}};
    return device_check(device,
                        device->vk.CreateImageView(device->handle, &view, NULL, &image->view),
                        "making an image");
}

void device_image_destroy(gpu *device, const device_image *image) {
    device->vk.DestroyImageView(device->handle, image->view, NULL);
    device->vk.DestroyImage(device->handle, image->handle, NULL);
    memory_release(device, &image->memory);
}

static void record_change(gpu *device, VkCommandBuffer recording, const device_image *image,
                          uint32_t level, VkImageMemoryBarrier2 change) {
    change.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2;
    change.srcStageMask = change.dstStageMask = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
    change.srcAccessMask = VK_ACCESS_2_MEMORY_WRITE_BIT;
    change.dstAccessMask = VK_ACCESS_2_MEMORY_READ_BIT | VK_ACCESS_2_MEMORY_WRITE_BIT;
    change.image = image->handle;
    change.subresourceRange = (VkImageSubresourceRange){image->aspect, level, 1, 0, 1};
    device->vk.CmdPipelineBarrier2(recording, &(VkDependencyInfo){TYPE(DEPENDENCY_INFO),
                                                                  .imageMemoryBarrierCount = 1,
                                                                  .pImageMemoryBarriers = &change});
}

void device_image_transition(gpu *device, VkCommandBuffer recording, const device_image *image,
                             uint32_t level, VkImageLayout from, VkImageLayout to) {
    record_change(device, recording, image, level,
                  (VkImageMemoryBarrier2){.oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED});
}

void device_image_hand_over(gpu *device, VkCommandBuffer recording, const device_image *image,
                            VkImageLayout layout, uint32_t from, uint32_t to) {
    record_change(device, recording, image, 0,
                  (VkImageMemoryBarrier2){.oldLayout = layout,
                                          .newLayout = layout,
                                          .srcQueueFamilyIndex = from,
                                          .dstQueueFamilyIndex = to});
}
