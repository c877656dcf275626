// Reading ambient occlusion. Its texel at x, y belongs to the pixel at 2x, 2y.
#ifndef OCCLUSION_GLSL
#define OCCLUSION_GLSL

#include "portable/post.h"
#include "portable/rounding.h"
#include "render/shaders/words.glsl"

// A texel is its depth in metres, as a float whose lowest byte holds the visibility.
uint occlusion_texel(float depth, float visibility) {
    return (floatBitsToUint(depth) & ~255u) |
           uint(round_to_int(clamp(visibility, 0.0, 1.0) * 255.0));
}

// The cosine-weighted share of the surroundings that an opaque pixel sees, where `depth` is its
// distance along the view axis in metres. Call it only where `occlusion.texels` is not 0.
float occlusion_visibility(Occlusion occlusion, uvec2 pixel, float depth) {
    uint top = (pixel.y >> 1) * occlusion.stride + (pixel.x >> 1);
    uvec4 texels = uvec4(load_neighbours(occlusion.texels, top),
                         load_neighbours(occlusion.texels, top + occlusion.stride));

    // Far texels keep a little weight, for a pixel whose nearest ones lie on another surface.
    vec2 far = vec2(ivec2(pixel & 1)) * 0.48 + 0.02;
    vec4 weights = vec2(1.0 - far.x, far.x).xyxy * vec2(1.0 - far.y, far.y).xxyy;
    float tolerance = 4.0 * (occlusion.pixel_size + occlusion.pixel_growth * depth);
    vec4 gaps = min(abs(uintBitsToFloat(texels & ~255u) - depth) * (1.0 / tolerance), 1e4);
    weights /= 1.0 + gaps * gaps;

    // A sliver that no texel lies on is left open.
    const float OPEN = 1e-3;
    float seen = dot(weights, vec4(ivec4(texels & 255))) * (1.0 / 255.0);
    return (seen + OPEN) / (dot(weights, vec4(1.0)) + OPEN);
}

#endif
