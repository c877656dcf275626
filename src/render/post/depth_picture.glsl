// Reading the depth picture.
#ifndef DEPTH_PICTURE_GLSL
#define DEPTH_PICTURE_GLSL

#include "render/post/passes.h"
#include "render/shaders/words.glsl"

// The depth of a pixel that shows nothing, in metres. Its square is still finite.
const float NOWHERE = 1e18;

ivec2 clamp_to_picture(DepthPicture picture, ivec2 pixel) {
    return clamp(pixel, ivec2(0), ivec2(picture.width, picture.height) - 1);
}

// Unlike metres, this changes evenly across a plane.
float stored_depth(DepthPicture picture, ivec2 pixel) {
    pixel = clamp_to_picture(picture, pixel);
    return Floats(picture.depths).at[uint(pixel.y) * picture.width + uint(pixel.x)];
}

float depth_in_metres(DepthPicture picture, float stored) {
    float metres = picture.orthographic != 0 ? picture.depth_scale * stored + picture.depth_offset
                                             : picture.depth_scale / stored;
    return stored > 0.0 ? metres : NOWHERE;
}

vec3 position_of(DepthPicture picture, ivec2 pixel, float stored) {
    float depth = depth_in_metres(picture, stored);
    vec2 point = picture.corner + (vec2(pixel) + 0.5) * picture.step;
    return vec3(point * (picture.orthographic != 0 ? 1.0 : depth), depth);
}

#endif
