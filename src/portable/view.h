// A point of view: the camera's or a light's.
//
// Drawing is relative to the eye: "eye space" has the world's axes, with the eye at its origin.
// Clip space is Vulkan's, with y down, and depth is reversed: z / w is 1 at the near plane and
// falls to 0 at infinity, or at an orthographic view's far plane. What is outside 0 to 1 is cut
// away.
#ifndef PORTABLE_VIEW_H
#define PORTABLE_VIEW_H

#include "portable/portable.h"

STRUCT(View) {
    vec4 clip_x; // The rows of the matrix from eye space to clip space.
    vec4 clip_y;
    vec4 clip_z;
    vec4 clip_w;   // In perspective this gives the distance along the view axis; otherwise 1.
    vec3 eye_high; // The eye is the sum of these two.
    uint width;
    vec3 eye_low;
    uint height;
    vec3 forward; // Of unit length.
    uint orthographic;
    float pixels_per_metre; // Where w is 1.
    float detail_error;     // The error allowed, in pixels. With 0, only level 0 is drawn.
};

// A position that is held as the sum of two floats, in eye space. The high parts cancel exactly
// near the eye, however far that is from the world's origin.
FUNCTION vec3 eye_relative(vec3 high, vec3 low, vec3 eye_high, vec3 eye_low) {
    PRECISE vec3 relative = vec3_add(vec3_sub(high, eye_high), vec3_sub(low, eye_low));
    return relative;
}

#endif
