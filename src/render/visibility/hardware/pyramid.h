// The depth pyramid that occlusion culling reads (Greene, Kass and Miller 1993).
#pragma once

#include "gpu/gpu.h"
#include "render/visibility/hardware/work.h"

size_t pyramid_bytes(const View *view);

// Records the making of `work->pyramid` from `work->keys`, after a barrier.
void pyramid_record(gpu *device, const Work *work);
