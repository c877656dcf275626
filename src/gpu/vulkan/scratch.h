// Memory that lasts for one frame, cut from chunks that are used again once the device is done.
#pragma once

#include "gpu/vulkan/device.h"

bool scratch_start(gpu *device);
void scratch_stop(gpu *device);
