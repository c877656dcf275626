// One level of bloom's pyramid. Every filter's weights add up to 1, so no light is gained or lost.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/post/bloom.glsl"
#include "render/post/passes.h"
#include "render/shaders/rows.glsl"

layout(push_constant, scalar) uniform Arguments {
    BloomPass pass;
};

// From the light picture, where every other pair of words is scene light.
vec3 extract(ivec2 texel) {
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        sum += bloom_source(bloom_texel(pass.from, 2 * texel.x + i % 2, 2 * texel.y + i / 2, 2));
    }
    return sum / 4.0;
}

// A tent, 1 3 3 1, under which a moving light glides from texel to texel.
vec3 shrink(ivec2 texel) {
    const float WEIGHTS[4] = {0.125, 0.375, 0.375, 0.125};
    ivec2 first = 2 * texel - 1;
    vec3 sum = vec3(0.0);
    [[unroll]] for (int i = 0; i < 16; i++) {
        sum += WEIGHTS[i % 4] * WEIGHTS[i / 4] *
               bloom_texel(pass.from, first.x + i % 4, first.y + i / 4);
    }
    return sum;
}

void main() {
    ivec2 texel = own_place();
    if (texel.x >= pass.to.width) {
        return;
    }
    vec3 light;
    if (pass.stage == BLOOM_EXTRACT) {
        light = extract(texel);
    } else if (pass.stage == BLOOM_SHRINK) {
        light = shrink(texel);
    } else {
        light = mix(bloom_texel(pass.to, texel.x, texel.y), bloom_enlarged(pass.from, texel),
                    pass.from.strength);
    }
    store_pair(pass.to.texels, uint(texel.y) * pass.to.width + uint(texel.x),
               pack_light(vec4(light, 0.0)));
}
