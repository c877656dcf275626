// Cuts the shadow of a masked or see-through item to its alpha.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures
#include "render/visibility/hardware/coverage.glsl"

void main() {
    if (!is_covered(sample_of(primitive_number), weight_slopes())) {
        discard;
    }
}
