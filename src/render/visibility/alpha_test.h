// The alpha test for the host's rasteriser. shaders/alpha_test.glsl feeds the same rule on a
// device.
#pragma once

#include "render/geometry/geometry.h"

typedef struct alpha_test_context {
    const geometry *geometry;
    const materials *materials;
} alpha_test_context;

raster_alpha_test host_alpha_test;
