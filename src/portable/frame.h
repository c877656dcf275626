// What passes that work on the camera's picture share.
#ifndef PORTABLE_FRAME_H
#define PORTABLE_FRAME_H

#include "portable/view.h"

// The ray through a point of the picture, in pixels from its top left corner, in eye space:
//     origin = origin_corner + x * origin_dx + y * origin_dy       (0 in perspective)
//     direction = direction_corner + x * direction_dx + y * direction_dy
// A direction's component along the view axis is 1, so a ray's parameter is the depth in metres.
STRUCT(Rays) {
    vec3 origin_corner;
    vec3 origin_dx;
    vec3 origin_dy;
    vec3 direction_corner;
    vec3 direction_dx;
    vec3 direction_dy;
    // A stored depth d is `depth_scale / d` metres in perspective, and otherwise
    // `depth_scale * d + depth_offset`.
    float depth_scale;
    float depth_offset;
};

STRUCT(Camera) {
    View view;
    Rays rays;
};

// Pictures that passes hand on are rows from the top, `view.width` elements apart.
//
// The light picture has a uvec4 for each pixel: eight half floats, as shaders/light_pixel.glsl
// packs them. The colour picture has a word for each pixel: sRGB bytes with straight alpha, red
// lowest.

#endif
