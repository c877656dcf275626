// The last step of a pixel. Frames are averaged after the tone map, so that a bright edge is as
// smooth as a dim one, and premultiplied, so that nothing has a dark fringe.
#ifndef RESOLVE_GLSL
#define RESOLVE_GLSL

#include "portable/post.h"
#include "render/shaders/tone_map.glsl"

BUFFER(ResolveSums, vec4, 16);

vec4 resolve_add(Resolve resolve, address sums, uint index, vec4 value) {
    value *= resolve.weight;
    if (resolve.frame > 0) {
        value += ResolveSums(sums).at[index];
    }
    return value;
}

// Call it once for each pixel of each frame, with light that is finite and not negative. `index` is
// y * width + x.
void resolve_pixel(Resolve resolve, uint index, LightPixel pixel) {
    if (resolve.light != 0) {
        vec4 light = resolve_add(resolve, resolve.light, index, pixel.scene + pixel.display);
        ResolveSums(resolve.light).at[index] = light;
    }
    vec4 color = resolve_add(resolve, resolve.sums, index, display_pixel(resolve.curve, pixel));
    if (resolve.color != 0) {
        ColorPicture(resolve.color).at[index] = encode_color(color);
    } else {
        ResolveSums(resolve.sums).at[index] = color;
    }
}

#endif
