// What a screen does to a finished colour picture: gamma, contrast and brightness, black around the
// viewport, and blocks.
#pragma once

#include "render/context.h"
#include "render/view.h"

bool adjust_is_needed(const dio_camera *camera, const dio_effects *effects);

// Changes the picture in place, after a barrier.
void adjust_record(gpu *device, const dio_camera *camera, const dio_effects *effects,
                   const lens *optics, gpu_address color);
