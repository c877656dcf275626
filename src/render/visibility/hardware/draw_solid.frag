// The depth test only spares work: the greatest key decides what a pixel shows.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/visibility/hardware/fragment.glsl"

layout(early_fragment_tests) in;

void main() {
    atomicMax(Keys(WORK.keys).at[pixel_index()], fragment_key());
}
