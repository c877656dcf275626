// The pictures between a flame's cells and its pixels.
#ifndef FLAME_LIGHT_GLSL
#define FLAME_LIGHT_GLSL

#include "portable/flame.h"
#include "render/shaders/light_pixel.glsl"
#include "render/shaders/rows.glsl"

// Light is stored times this, since half floats would lose the faintest, which gamma brings out.
const float LIGHT_SCALE = 64.0;

// Outside the picture it is the nearest place inside.
uint index_within(ivec2 place, uvec2 size) {
    place = clamp(place, ivec2(0), ivec2(size) - 1);
    return place.y * size.x + place.x;
}

vec4 gather_light(address light, ivec2 place, uvec2 size) {
    return unpack_light(gather_pair(light, index_within(place, size)));
}

void store_light(address light, ivec2 place, uint width, vec4 value) {
    if (place.x < width) {
        store_pair(light, place.y * width + place.x, pack_light(value));
    }
}

#endif
