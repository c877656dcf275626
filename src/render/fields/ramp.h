// Colours along a ramp.
#pragma once

#include "base/vector.h"
#include "diorama/stream.h"

// `place` is clamped to 0 to 1. An empty ramp is a glowing black body.
vec3 ramp_color(const dio_ramp *ramp, float place);
