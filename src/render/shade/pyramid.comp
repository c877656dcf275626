// Halves a light picture, with a tent over four by four texels.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/light_pixel.glsl"
#include "render/shaders/rows.glsl"

layout(push_constant) uniform Arguments {
    LightPicture larger;
    LightPicture smaller;
    ivec2 larger_size;
};

const vec4 TENT = vec4(1.0, 3.0, 3.0, 1.0) / 8.0;

void add_texel(inout LightPixel sum, ivec2 texel, float weight) {
    texel = clamp(texel, ivec2(0), larger_size - 1);
    LightPixel pixel = unpack_light_pixel(larger.at[texel.y * larger_size.x + texel.x]);
    sum.scene += pixel.scene * weight;
    sum.display += pixel.display * weight;
}

void main() {
    ivec2 size = (larger_size + 1) >> 1;
    ivec2 texel = own_place();
    if (texel.x >= size.x) {
        return;
    }
    LightPixel sum = LightPixel(vec4(0.0), vec4(0.0));
    for (int i = 0; i < 16; i++) {
        add_texel(sum, 2 * texel - 1 + ivec2(i & 3, i >> 2), TENT[i & 3] * TENT[i >> 2]);
    }
    smaller.at[texel.y * size.x + texel.x] = pack_light_pixel(sum);
}
