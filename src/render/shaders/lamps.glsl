// The frame's lights, how far a lamp's light goes, and finding the lamps that may reach a pixel.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL

#include "render/shaders/frame.glsl"

READ_ONLY(LightList, Light at[]);
READ_ONLY(Masks, uint at[]);

float lamp_cone(Light lamp, vec3 toward) {
    return saturate(dot(toward, lamp.toward_light) * lamp.cone_scale + lamp.cone_offset);
}

// With the falloff of KHR_lights_punctual.
float lamp_window(Light lamp, float distance2) {
    return 1.0 - square(distance2 * lamp.inverse_range_squared);
}

float lamp_falloff(Light lamp, vec3 toward, float distance2) {
    return square(max(lamp_window(lamp, distance2), 0.0) * lamp_cone(lamp, toward) *
                  inversesqrt(distance2));
}

// The lamps that may reach the workgroup's tile between two slices, as portable/light.h has them.
struct LampSet {
    uint tile_start;
    uint nearest;
    uint farthest;
    uint first_word;
    uint end_word;
};

uint slice_at(float depth) {
    return light_slice(depth, FRAME.lights.slice_start, FRAME.lights.slice_scale);
}

LampSet lamps_between(uint nearest, uint farthest) {
    Lights lights = FRAME.lights;
    uvec2 tile = own_block() / LIGHT_TILE;
    return LampSet((tile.y * lights.tiles_across + tile.x) * lights.words, nearest, farthest,
                   Masks(lights.word_spans).at[2 * nearest],
                   Masks(lights.word_spans).at[2 * farthest + 1]);
}

// One set for the depths of the whole subgroup, so that each lamp is loaded once.
LampSet lamps_near(float depth) {
    uint slice = slice_at(depth);
    return lamps_between(subgroupMin(slice) % LIGHT_SLICES, subgroupMax(slice) % LIGHT_SLICES);
}

uint lamp_mask(LampSet lamps, uint word) {
    Lights lights = FRAME.lights;
    return Masks(lights.tile_masks).at[lamps.tile_start + word] &
           Masks(lights.starts_by).at[lamps.farthest * lights.words + word] &
           Masks(lights.ends_after).at[lamps.nearest * lights.words + word];
}

uint count_lamps(LampSet lamps) {
    uint count = 0;
    for (uint word = lamps.first_word; word < lamps.end_word; word++) {
        count += bitCount(lamp_mask(lamps, word));
    }
    return count;
}

struct LampWalk {
    uint word;
    uint rest; // Of that word's mask. The lowest bit is the present lamp.
};

// FOR_EACH_LAMP(walk, lamps) { Light lamp = lamp_of(walk); ... }
#define FOR_EACH_LAMP(walk, lamps)                                                                 \
    for (LampWalk walk = LampWalk(lamps.first_word, 0); walk.word < lamps.end_word; walk.word++)   \
        for (walk.rest = lamp_mask(lamps, walk.word); walk.rest != 0; walk.rest &= walk.rest - 1)

Light lamp_of(LampWalk walk) {
    return LightList(FRAME.lights.lamps).at[32 * walk.word + (findLSB(walk.rest) & 31)];
}

#endif
