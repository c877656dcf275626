// Which neighbouring pixels have an edge of geometry between them, as opposed to a detail of a
// texture or a seam between triangles of one smooth surface.
#ifndef ANTIALIAS_EDGES_GLSL
#define ANTIALIAS_EDGES_GLSL

#include "render/post/depth_picture.glsl"

// Whether any byte differs by 6 or more. Bytes are taken two at a time, in 16 bits each, where
// adding 512 - 6 to a difference carries into bit 9 if it is that large.
bool colors_differ(uint one, uint other) {
    const uint BIAS = 0x01FA01FA;
    uvec2 gaps = (uvec2(one, one >> 8) & 0x00FF00FF) - (uvec2(other, other >> 8) & 0x00FF00FF);
    uvec2 carries = (BIAS + gaps) | (BIAS - gaps);
    return ((carries.x | carries.y) & 0x02000200) != 0;
}

// Whether the angle between two slopes is over 25 degrees. A slope that is far steeper than the
// other is no crease, but a step between the next two pixels.
bool is_crease(float one, float other) {
    float bend = abs(one - other);
    return bend > 0.47 * (1.0 + one * other) && bend < 12.0 + min(abs(one), abs(other));
}

// Whether the surface steps or creases between a pixel and the one before it along an axis.
bool surface_breaks(DepthPicture picture, ivec2 pixel, ivec2 axis) {
    float here = stored_depth(picture, pixel);
    float there = stored_depth(picture, pixel - axis);
    // Slopes are in pixel widths of depth for each pixel, so 1 is 45 degrees.
    float scale = (picture.orthographic != 0 ? picture.depth_scale : 1.0 / here) / picture.step.y;
    float before = (there - stored_depth(picture, pixel - 2 * axis)) * scale;
    float across = (here - there) * scale;
    float after = (stored_depth(picture, pixel + axis) - here) * scale;
    float gentlest = min(abs(before), abs(after));
    bool steps = min(abs(across - before), abs(across - after)) > 0.5 + 0.5 * gentlest;
    // Where a crease runs nearly along the axis, it shows only from the side.
    float left = (here - stored_depth(picture, pixel - axis.yx)) * scale;
    float right = (stored_depth(picture, pixel + axis.yx) - here) * scale;
    return steps || is_crease(before, after) || is_crease(left, right);
}

// For a pixel and the one before it along an axis.
bool is_edge(AntialiasPass pass, ivec2 pixel, ivec2 axis) {
    uint index = uint(pixel.y) * pass.picture.width + uint(pixel.x);
    uint previous = index - uint(axis.y) * pass.picture.width - uint(axis.x);
    if (pass.heads != 0 &&
        (Words(pass.heads).at[index] == 0) != (Words(pass.heads).at[previous] == 0)) {
        return true;
    }
    uvec2 here = load_pair(pass.samples, index);
    uvec2 there = load_pair(pass.samples, previous);
    if (here.x != there.x) {
        return true;
    }
    return here.x != 0 && here.y != there.y && surface_breaks(pass.picture, pixel, axis);
}

#endif
