// Rays that a client casts into the scene.
#pragma once

#include "diorama/capture.h"
#include "render/stage.h"

// The stage is prepared, and the rays have been checked. It waits for the device.
bool cast_rays(stage *shown, const dio_ray *rays, size_t count, dio_hit *hits, dio_error *error);
