// Compiled pipelines, kept between runs in $XDG_CACHE_HOME/diorama. There is a file for each
// device, driver and version of diorama: a checksum, then the driver's data. A cache that is
// damaged, or cannot be read or written, costs only time.
#pragma once

#include "gpu/vulkan/device.h"

// May give VK_NULL_HANDLE, which pipelines accept.
VkPipelineCache cache_open(gpu *device);
void cache_save(gpu *device, VkPipelineCache cache);
