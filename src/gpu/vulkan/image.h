// What textures and attachments have in common: a 2D image, its memory and a view of all of it.
#pragma once

#include "gpu/vulkan/commands.h"
#include "gpu/vulkan/memory.h"

typedef struct device_image {
    retired retirement;
    uint32_t width, height, levels;
    VkFormat format;
    VkImageAspectFlags aspect;
    VkImageUsageFlags usage;
    VkImage handle;
    VkImageView view;
    allocation memory;
} device_image;

VkImageCreateInfo device_image_describe(const device_image *image);

// Fills in what follows `usage` from what comes before. Destroy the image even if this fails.
bool device_image_create(gpu *device, device_image *image);
void device_image_destroy(gpu *device, const device_image *image);

// Changes the layout of one level, after all earlier commands and before all later ones.
void device_image_transition(gpu *device, VkCommandBuffer recording, const device_image *image,
                             uint32_t level, VkImageLayout from, VkImageLayout to);

// The same for passing its first level from one queue family to another.
void device_image_hand_over(gpu *device, VkCommandBuffer recording, const device_image *image,
                            VkImageLayout layout, uint32_t from, uint32_t to);
