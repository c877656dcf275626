// Timestamps between the passes of each submission.
#pragma once

#include "gpu/vulkan/device.h"

bool timing_start(gpu *device);
void timing_stop(gpu *device);

// Ends the last interval of the submission that is being recorded.
void timing_close(gpu *device, VkCommandBuffer recording);

// One of these follows for each submission: it has finished, or it was never sent.
void timing_collect(gpu *device, uint64_t submission);
void timing_forget(gpu *device, uint64_t submission);
