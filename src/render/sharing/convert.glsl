// What the shaders that read and write a shared picture have in common. Levels run from 0 to 255.
#ifndef CONVERT_GLSL
#define CONVERT_GLSL

#include "render/sharing/levels.glsl"

layout(constant_id = 0) const uint FORMAT = SHARED_RGBA;

layout(push_constant, scalar) uniform Arguments {
    ConvertPass pass;
};

Words row_of(address plane, uint row) {
    return Words(plane + uint64_t(row) * pass.stride);
}

uint swap_red_and_blue(uint word) {
    return (word & 0xFF00FF00) | (word >> 16 & 255) | (word & 255) << 16;
}

// The spans of blue and of red less luma, as ITU-R BT.601 and BT.709 scale them, in levels of
// chroma.
vec2 chroma_spans() {
    return 2.0 * (1.0 - pass.luma_weights.br) / pass.chroma_scale;
}

#endif
