// Drawn without writing depth, which an early test would write before the alpha test has spoken.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures
#include "render/visibility/hardware/coverage.glsl"

layout(early_fragment_tests) in;

void main() {
    mat2 slopes = weight_slopes();
    // Its pixel may lie past the picture's last row, and its loads are real.
    if (gl_HelperInvocation) {
        return;
    }
    uint pixel = pixel_index();
    // Keys only grow, so a stale depth here costs no more than a needless alpha test.
    float drawn = Depths(WORK.keys + 8 * uint64_t(pixel)).at[1];
    if (gl_FragCoord.z >= drawn && is_covered(sample_of(primitive_number), slopes)) {
        atomicMax(Keys(WORK.keys).at[pixel], fragment_key());
    }
}
