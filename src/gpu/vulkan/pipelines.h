// Pipelines, made on first use and kept, and the dispatches and draws that use them.
#pragma once

#include "gpu/vulkan/device.h"

bool pipelines_start(gpu *device);
void pipelines_stop(gpu *device);

// Names the format of the attachment that the following draws go to.
void pipelines_draw_into(gpu *device, VkFormat depth_format);
