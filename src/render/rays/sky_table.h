// The table by which shaders choose directions of the surroundings; see portable/sky_table.h.
#pragma once

#include "portable/shading.h"
#include "render/context.h"

// Makes or refills *table for the frame's surroundings. It waits for the device.
bool sky_table_build(const render_context *context, const Shading *frame, gpu_buffer **table,
                     dio_error *error);
