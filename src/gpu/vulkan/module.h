// A shader as it is handed to the driver.
#pragma once

#include "gpu/vulkan/device.h"

// Whether it declares a descriptor set. False for a zeroed shader.
bool module_reads_textures(const gpu_shader *shader);

// `constants` are the shader's own and then the layer's. A shader that needs what the device lacks
// is remembered as a failure, since a driver may crash on it.
VkResult module_create(gpu *device, const gpu_shader *shader, const uint32_t *constants,
                       VkShaderModule *module);
