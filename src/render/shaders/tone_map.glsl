// From light to display values, and from those to the colour picture's bytes.
#ifndef TONE_MAP_GLSL
#define TONE_MAP_GLSL

#include "portable/post.h"
#include "portable/rounding.h"
#include "render/shaders/bytes.glsl"
#include "render/shaders/light_pixel.glsl"
#include "render/shaders/maths.glsl"
#include "render/shaders/srgb.glsl"

BUFFER(ColorPicture, uint, 4);

// Khronos PBR Neutral. It takes off a dielectric's 4% of reflection, so that base colours show as
// they are, and compresses and whitens only what is brighter than the knee.
vec3 tone_map_neutral(vec3 light) {
    const float KNEE = 0.76;
    const float ROOM = 1.0 - KNEE;
    const float WHITENING = 0.15;
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= darkest - 6.25 * darkest * darkest;

    // At the knee, the rest changes nothing.
    float peak = max(max3(light), KNEE);
    float shown = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    float color_kept = 1.0 / (WHITENING * (peak - shown) + 1.0);
    return mix(vec3(shown), light * (shown / peak), color_kept);
}

// Hill's fit of the ACES reference and sRGB output transforms. The matrices are written by rows.
vec3 tone_map_aces(vec3 light) {
    const mat3 INPUT = mat3(vec3(0.59719, 0.35458, 0.04823), vec3(0.07600, 0.90834, 0.01566),
                            vec3(0.02840, 0.13383, 0.83777));
    const mat3 OUTPUT = mat3(vec3(1.60475, -0.53108, -0.07367), vec3(-0.10208, 1.10813, -0.00605),
                             vec3(-0.00327, -0.07276, 1.07602));
    vec3 wide = light * (INPUT / 0.6);
    vec3 above = wide * (wide + 0.0245786) - 0.000090537;
    vec3 below = wide * (0.983729 * wide + 0.4329510) + 0.238081;
    return (above / below) * OUTPUT;
}

// Sobotka's AgX: primaries drawn towards white, then a sigmoid over 16.5 stops, here as Wrensch's
// polynomial, which gives encoded values.
vec3 tone_map_agx(vec3 light) {
    const mat3 INSET = mat3(vec3(0.842479, 0.078434, 0.079224), vec3(0.042328, 0.878469, 0.079166),
                            vec3(0.042376, 0.078434, 0.879143));
    const float DARKEST_STOP = -12.47393;
    vec3 stops = log2(max(light * INSET, 1e-10)) - DARKEST_STOP;
    vec3 place = clamp(stops * (1.0 / 16.5), 0.0, 1.0);
    vec3 curve = ((15.5 * place - 40.14) * place + 31.96) * place - 6.868;
    curve = ((curve * place + 0.4298) * place + 0.1191) * place - 0.00232;
    return srgb_to_linear(clamp(curve * inverse(INSET), 0.0, 1.0));
}

// From exposed light, finite and not negative, to linear display values from 0 to 1.
vec3 tone_map(uint curve, vec3 light) {
    if (curve == TONE_MAP_NEUTRAL) {
        light = tone_map_neutral(light);
    } else if (curve == TONE_MAP_ACES) {
        light = tone_map_aces(light);
    } else if (curve == TONE_MAP_AGX) {
        light = tone_map_agx(light);
    }
    return clamp(light, 0.0, 1.0);
}

// Linear and premultiplied. Light that is brighter than its weight could show, such as added light
// or a highlight on glass, counts as covering as much of the pixel as it needs to.
vec4 display_pixel(uint curve, LightPixel pixel) {
    // Where the compiler knows this, the weights cost nothing.
    bool solid = pixel.scene.a == 1.0;
    float weight = solid ? 1.0 : max(pixel.scene.a, min(max3(pixel.scene.rgb), 1.0));
    vec3 light = pixel.scene.rgb * (1.0 / (weight + 1e-9));
    vec3 color = pixel.display.rgb + tone_map(curve, light) * weight;
    float alpha = solid ? 1.0 : max(pixel.scene.a + pixel.display.a, max3(color));
    return min(vec4(color, alpha), 1.0);
}

// To sRGB bytes with straight alpha, red lowest.
uint encode_color(vec4 premultiplied) {
    vec3 straight = premultiplied.rgb * (1.0 / max(premultiplied.a, 1e-6));
    vec3 encoded = linear_to_srgb(clamp(straight, 0.0, 1.0));
    ivec4 bytes = round_to_int(vec4(encoded, clamp(premultiplied.a, 0.0, 1.0)) * 255.0);
    return bytes.a == 0 ? 0 : pack_bytes(bytes);
}

// The inverse of encode_color.
vec4 decode_color(uint word) {
    vec4 values = unpack_bytes(word) * (1.0 / 255.0);
    return vec4(srgb_to_linear(values.rgb) * values.a, values.a);
}

#endif
