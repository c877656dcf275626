// A pixel between shading and display. Light that is already in display values, from unlit
// materials and a plain background, is kept apart from the scene's, which is yet to be tone-mapped.
#ifndef LIGHT_PIXEL_GLSL
#define LIGHT_PIXEL_GLSL

#include "portable/portable.h"

// Each half is linear colour times a weight, then that weight. The weights add up to alpha.
struct LightPixel {
    vec4 scene; // Exposed. Added light may have no weight.
    vec4 display;
};

BUFFER(LightPicture, uvec4, 16);

const float LARGEST_HALF = 65504.0;

// Whatever was computed, what is stored is finite and not negative.
uvec2 pack_light(vec4 light) {
    light = mix(vec4(0.0), min(light, LARGEST_HALF), greaterThan(light, vec4(0.0)));
    return uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba));
}

vec4 unpack_light(uvec2 words) {
    return vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
}

uvec4 pack_light_pixel(LightPixel pixel) {
    return uvec4(pack_light(pixel.scene), pack_light(pixel.display));
}

LightPixel unpack_light_pixel(uvec4 words) {
    return LightPixel(unpack_light(words.xy), unpack_light(words.zw));
}

#endif
