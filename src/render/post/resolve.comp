// Resolves a light picture, with its bloom.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/post/bloom.glsl"
#include "render/post/passes.h"
#include "render/post/resolve.glsl"
#include "render/shaders/rows.glsl"

layout(push_constant, scalar) uniform Arguments {
    ResolvePass pass;
};

void main() {
    uvec2 place = uvec2(own_place());
    if (place.x >= pass.width) {
        return;
    }
    uint index = place.y * pass.width + place.x;
    LightPixel pixel = unpack_light_pixel(uvec4(load_pair(pass.light_picture, 2 * index),
                                                load_pair(pass.light_picture, 2 * index + 1)));
    if (pass.bloom.texels != 0) {
        vec3 gain = bloom_enlarged(pass.bloom, ivec2(place)) - bloom_source(pixel.scene.rgb);
        pixel.scene.rgb = max(pixel.scene.rgb + gain * pass.bloom.strength, 0.0);
    }
    resolve_pixel(pass.resolve, index, pixel);
}
