// Reading a level of bloom's pyramid, whose texels are four half floats.
#ifndef BLOOM_GLSL
#define BLOOM_GLSL

#include "portable/post.h"
#include "render/shaders/tone_map.glsl"
#include "render/shaders/words.glsl"

// The part of a pixel's light that takes part in bloom. What is over the limit stays where it is,
// so a highlight that comes and goes between pixels cannot make the picture flash.
vec3 bloom_source(vec3 light) {
    const float LIMIT = 32.0;
    return light * (LIMIT / max(max3(light), LIMIT));
}

vec3 bloom_texel(Bloom level, int x, int y, uint pairs_apart) {
    uint index = uint(clamp(y, 0, int(level.height) - 1)) * level.width +
                 uint(clamp(x, 0, int(level.width) - 1));
    return unpack_light(load_pair(level.texels, index * pairs_apart)).rgb;
}

vec3 bloom_texel(Bloom level, int x, int y) {
    return bloom_texel(level, x, y, 1);
}

// The level, bilinearly, at a pixel of a picture twice its size.
vec3 bloom_enlarged(Bloom level, ivec2 pixel) {
    ivec2 near = pixel >> 1;
    ivec2 far = near + 2 * (pixel & 1) - 1;
    return (9.0 / 16.0) * bloom_texel(level, near.x, near.y) +
           (3.0 / 16.0) * (bloom_texel(level, far.x, near.y) + bloom_texel(level, near.x, far.y)) +
           (1.0 / 16.0) * bloom_texel(level, far.x, far.y);
}

#endif
