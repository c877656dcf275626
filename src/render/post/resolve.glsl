// The last step of a pixel. Frames are averaged after the tone map, so that a bright edge is as
// smooth as a dim one, and premultiplied, so that nothing has a dark fringe.
#ifndef RESOLVE_GLSL
#define RESOLVE_GLSL

#include "portable/post.h"
#include "render/shaders/tone_map.glsl"
#include "render/shaders/words.glsl"

// Adds a frame's share of a value to a pixel's four floats, and gives the sum so far.
vec4 resolve_add(Resolve resolve, address sums, uint index, vec4 value) {
    value *= resolve.weight;
    if (resolve.frame > 0) {
        value += load_vec4(sums, index);
    }
    store_vec4(sums, index, value);
    return value;
}

// Call it once for each pixel of each frame, with light that is finite and not negative. `index` is
// y * width + x.
void resolve_pixel(Resolve resolve, uint index, LightPixel pixel) {
    vec4 color = display_pixel(resolve.curve, pixel);
    if ((resolve.light | resolve.sums) != 0) {
        if (resolve.light != 0) {
            resolve_add(resolve, resolve.light, index, pixel.scene + pixel.display);
        }
        if (resolve.sums != 0) {
            color = resolve_add(resolve, resolve.sums, index, color);
        }
        if (resolve.color == 0) {
            return;
        }
    }
    ColorPicture(resolve.color).at[index] = encode_color(color);
}

#endif
