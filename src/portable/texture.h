// Textures in buffers, and how coordinates find their texels.
//
// A buffer holds the mip levels, the largest first. A level is RGBA bytes in rows from the top,
// inside a border one texel wide that repeats the far side, so that the four texels of a bilinear
// tap are always two pairs of neighbours.
#ifndef PORTABLE_TEXTURE_H
#define PORTABLE_TEXTURE_H

#include "portable/rounding.h"

CONSTANT(MAP_CLAMP_U, 1); // Mirroring clamps too, once the coordinate is folded.
CONSTANT(MAP_CLAMP_V, 2);
CONSTANT(MAP_MIRROR_U, 4);
CONSTANT(MAP_MIRROR_V, 8);
CONSTANT(MAP_NEAREST_MAGNIFIED, 16);
CONSTANT(MAP_NEAREST_MINIFIED, 32);
CONSTANT(MAP_SECOND_UV, 64);
CONSTANT(MAP_LIKE_FIRST, 128); // It has the size and the coordinates of the material's first map.

STRUCT(Map) {
    address texels; // Where shaders filter by hand.
    uint texture;   // Where they use samplers.
    uint sampler_index;
    uint width;
    uint height;
    uint last_level;
    uint flags;
    vec3 row_u; // The transform of the coordinates.
    vec3 row_v;
};

// Texture coordinates, and how they change from one pixel to the next.
STRUCT(Coordinates) {
    vec2 at;
    vec2 dx;
    vec2 dy;
};

// Four texels of one level: two from `first`, and two a row further on.
STRUCT(Tap) {
    uint first; // In words, from the buffer's start.
    uint row;
    float right; // The weight of each pair's second texel.
    float down;  // The weight of the second pair.
};

// The word at which a level starts: the sum of a series that bounds the levels before it, which
// costs shaders less than reading a table.
FUNCTION uint level_start(uint width, uint height, uint level) {
    uint area = width * height + (width * height >> 2) + (width * height >> 3);
    uint rim = 6 * (width + height);
    return area - (area >> 2 * level) + rim - (rim >> level) + 12 * level;
}

// The index of the last two words of the map's last level.
FUNCTION uint last_pair_of(IN(Map) map) {
    uint level = DEREF(map).last_level;
    return level_start(DEREF(map).width, DEREF(map).height, level) +
           (MAX(DEREF(map).width >> level, 1u) + 2) * (MAX(DEREF(map).height >> level, 1u) + 2) - 2;
}

FUNCTION vec2 map_direction(IN(Map) map, vec2 direction) {
    return VEC2(DEREF(map).row_u.x * direction.x + DEREF(map).row_u.y * direction.y,
                DEREF(map).row_v.x * direction.x + DEREF(map).row_v.y * direction.y);
}

FUNCTION Coordinates map_transform(IN(Map) map, Coordinates given) {
    Coordinates moved;
    moved.at = map_direction(map, given.at);
    moved.at.x += DEREF(map).row_u.z;
    moved.at.y += DEREF(map).row_v.z;
    moved.dx = map_direction(map, given.dx);
    moved.dy = map_direction(map, given.dy);
    return moved;
}

// The mip level, with its fraction. A float's bits are a piecewise linear logarithm, here within
// 0.05 of a level.
FUNCTION float map_level(IN(Map) map, Coordinates coordinates) {
    float width = TO_FLOAT(DEREF(map).width);
    float height = TO_FLOAT(DEREF(map).height);
    vec2 across = VEC2(coordinates.dx.x * width, coordinates.dx.y * height);
    vec2 down = VEC2(coordinates.dy.x * width, coordinates.dy.y * height);
    float squared =
        MAX(across.x * across.x + across.y * across.y, down.x * down.x + down.y * down.y);
    return TO_FLOAT(floatBitsToInt(squared)) * (0.5f / 8388608.0f) - 63.5f;
}

// Brings a coordinate into 0 to 1. Whatever comes in, NaN too, what comes out is in that range.
FUNCTION float wrap_coordinate(float value, bool clamps, bool mirrors) {
    if (mirrors) {
        value = 1.0f - fabsf(value - 2.0f * floorf(0.5f * value) - 1.0f);
    } else if (!clamps) {
        value -= floorf(value);
    }
    value = value > 0.0f ? value : 0.0f;
    return value < 0.99999994f ? value : 0.99999994f;
}

FUNCTION vec2 map_wrap(IN(Map) map, vec2 at) {
    uint flags = DEREF(map).flags;
    return VEC2(wrap_coordinate(at.x, (flags & MAP_CLAMP_U) != 0, (flags & MAP_MIRROR_U) != 0),
                wrap_coordinate(at.y, (flags & MAP_CLAMP_V) != 0, (flags & MAP_MIRROR_V) != 0));
}

FUNCTION bool map_is_nearest(IN(Map) map, float level) {
    return (DEREF(map).flags & (level > 0.0f ? MAP_NEAREST_MINIFIED : MAP_NEAREST_MAGNIFIED)) != 0;
}

// A wrapped coordinate in texels, where the border's centre is 0.
FUNCTION float texel_position(float wrapped, int side, bool clamps, bool nearest) {
    float position = wrapped * TO_FLOAT(side);
    position = nearest ? floorf(position) + 1.0f : position + 0.5f;
    return clamps ? CLAMP(position, 1.0f, TO_FLOAT(side)) : position;
}

FUNCTION Tap map_tap(IN(Map) map, vec2 wrapped, int level, bool nearest) {
    int width = MAX(TO_INT(DEREF(map).width) >> level, 1);
    int height = MAX(TO_INT(DEREF(map).height) >> level, 1);
    float x = texel_position(wrapped.x, width, (DEREF(map).flags & MAP_CLAMP_U) != 0, nearest);
    float y = texel_position(wrapped.y, height, (DEREF(map).flags & MAP_CLAMP_V) != 0, nearest);
    Tap tap;
    tap.row = TO_UINT(width + 2);
    tap.first = level_start(DEREF(map).width, DEREF(map).height, TO_UINT(level)) +
                TO_UINT(round_to_int(floorf(y)) * (width + 2) + round_to_int(floorf(x)));
    tap.right = x - floorf(x);
    tap.down = y - floorf(y);
    return tap;
}

#endif
