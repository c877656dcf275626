// What shaders are given: push constants and, for those that read textures, the one descriptor set
// of all textures and samplers. The set is made on first use, since it is large.
#pragma once

#include "gpu/vulkan/device.h"

bool bindings_start(gpu *device);
void bindings_stop(gpu *device);

// VK_NULL_HANDLE on failure.
VkPipelineLayout bindings_layout(gpu *device, bool textured);

void bindings_record(gpu *device, VkCommandBuffer recording, VkPipelineBindPoint point,
                     bool textured, const void *arguments, size_t argument_size);

bool bindings_add_texture(gpu *device, VkImageView view, uint32_t *index);
void bindings_remove_texture(gpu *device, uint32_t index);
