// Reading the flow picture.
#ifndef FLOW_GLSL
#define FLOW_GLSL

#include "portable/rounding.h"
#include "render/shaders/frame.glsl"
#include "render/shaders/rows.glsl"
#include "render/temporal/passes.h"

// The depth of what is infinitely far, in metres.
const float SKY_DEPTH = 1e30;

// A surface hides a point if it is nearer by more than this share.
const float HIDING_MARGIN = 0.015;

// In output pixels a frame.
const float LEAST_SLIDE = 0.25;

ivec2 last_pixel_of(Flow flow) {
    return ivec2(flow.width, flow.height) - 1;
}

// A place outside the picture gives the nearest that is inside.
uvec2 flow_at(Flow flow, ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), last_pixel_of(flow));
    return gather_pair(flow.pixels, uint(pixel.y) * flow.width + uint(pixel.x));
}

vec2 motion_in(uvec2 words) {
    return unpackHalf2x16(words.x);
}

float depth_in(uvec2 words) {
    return uintBitsToFloat(words.y);
}

// From output pixels to the flow's, in which whole numbers are its samples.
vec2 among_samples(Flow flow, vec2 point) {
    return point * flow.scale - 0.5 - flow.jitter;
}

// The samples around a point.
struct Neighbours {
    uvec2 nearest;
    uvec2 farthest;
    uint flags;  // That any of them has.
    bool slides; // The nearest moves over the farthest.
};

// They are the corners of a square of that side.
Neighbours flows_around(Flow flow, vec2 point, int side) {
    ivec2 first = round_to_int(floor(point - 0.5 * float(side - 1)));
    Neighbours around = Neighbours(uvec2(0, ~0u), uvec2(0), 0, false);
    for (int corner = 0; corner < 4; corner++) {
        uvec2 words = flow_at(flow, first + side * ivec2(corner & 1, corner >> 1));
        around.nearest = words.y < around.nearest.y ? words : around.nearest;
        around.farthest = words.y >= around.farthest.y ? words : around.farthest;
        around.flags |= words.y;
    }
    vec2 slide = motion_in(around.nearest) - motion_in(around.farthest);
    around.slides = dot(slide, slide) > square(LEAST_SLIDE);
    return around;
}

// Whether a point at that depth is behind an edge that runs between them.
bool is_behind_edge(Neighbours around, float depth) {
    float near = depth_in(around.nearest);
    float middle = 0.5 * (near + min(depth_in(around.farthest), 1.2 * near));
    return around.slides && depth > max(middle, near * (1.0 + HIDING_MARGIN));
}

#endif
