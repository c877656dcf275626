// The second step of bringing a client's HLSL into a frame. lower.h is the first.
#pragma once

#include "shader/spirv.h"

// A blob of the frame with the lowered function as the body of its `hlslMain`. NULL if memory ran
// out.
const uint32_t *hlsl_link(const spirv_module *frame, const spirv_module *lowered);
