// Which neighbouring pixels have an edge of geometry between them, as opposed to a detail of a
// texture or a seam between triangles of one smooth surface.
#ifndef ANTIALIAS_EDGES_GLSL
#define ANTIALIAS_EDGES_GLSL

#extension GL_EXT_control_flow_attributes : require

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

struct Glimpse {
    uint color;
    uint item; // Inverted where something see-through lies in front.
    uint primitive;
};

Glimpse glimpse_at(AntialiasPass pass, uint index) {
    uvec2 hit = load_pair(pass.samples, index);
    if (pass.heads != 0) {
        hit.x ^= Words(pass.heads).at[index] != 0 ? ~0u : 0;
    }
    return Glimpse(Words(pass.color).at[index], hit.x, hit.y);
}

// In x, a bit if there is surely an edge between two neighbours, and in y if there may be.
uvec2 compare_glimpses(Glimpse one, Glimpse other, uint bit) {
    bit = colors_differ(one.color, other.color) ? bit : 0;
    return uvec2(one.item != other.item ? bit : 0, one.primitive != other.primitive ? bit : 0);
}

// The edges above and to the left of 32 pixels of a row. Colours and samples settle most pixels, so
// depths are read only for the rest.
uvec2 find_edges(AntialiasPass pass, int first, int y) {
    uint width = pass.picture.width;
    uint row = uint(y) * width;
    uint row_above = y > 0 ? row - width : row;
    uvec2 above = uvec2(0);
    uvec2 beside = uvec2(0);
    Glimpse left = glimpse_at(pass, row + uint(max(first - 1, 0)));
    [[dont_unroll]] for (uint i = 0; i < 32; i++) {
        uint x = min(uint(first) + i, width - 1);
        Glimpse here = glimpse_at(pass, row + x);
        above |= compare_glimpses(here, glimpse_at(pass, row_above + x), 1u << i);
        beside |= compare_glimpses(here, left, 1u << i);
        left = here;
    }
    above &= ~0u >> max(first + 32 - int(width), 0);

    uvec2 edges = uvec2(above.x, beside.x);
    for (uvec2 pending = uvec2(above.y, beside.y) & ~edges; (pending.x | pending.y) != 0;) {
        bool is_above = pending.x != 0;
        int i = findLSB(is_above ? pending.x : pending.y);
        uvec2 candidate = is_above ? uvec2(1u << i, 0) : uvec2(0, 1u << i);
        pending ^= candidate;
        ivec2 axis = is_above ? ivec2(0, 1) : ivec2(1, 0);
        edges |= surface_breaks(pass.picture, ivec2(first + i, y), axis) ? candidate : uvec2(0);
    }
    return edges;
}

#endif
