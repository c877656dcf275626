// From blended haze to light.
#ifndef VEIL_GLSL
#define VEIL_GLSL

#include "render/fields/haze/haze.glsl"
#include "render/shaders/shade.glsl"

// Display values behind the veil are mixed with it as sRGB too.
LightPixel veiled(Veil veil, LightPixel behind) {
    float passed = veil.passed < HAZE_OPAQUE ? 0.0 : veil.passed;
    float shown = behind.display.a * passed;
    vec3 encoded = linear_to_srgb(min(behind.display.rgb / max(behind.display.a, 1e-6), 1.0));
    // What a finished pixel lacks is made up from what it has.
    vec3 color = mad(encoded, shown, veil.color * (1.0 + veil.passed - passed));
    // A flame may be brighter than its alpha.
    float weight = max(1.0 - passed - veil.fog - veil.lit.a + shown, min(max3(color), 1.0));
    LightPixel mixed =
        LightPixel(behind.scene * passed,
                   vec4(srgb_to_linear(clamp(color / max(weight, 1e-6), 0.0, 1.0)), 1.0) * weight);
    mixed = HAS(HAS_FOG) ? add_pixels(mixed, scene_light(FRAME.fog_color, veil.fog)) : mixed;
    if (HAS(HAS_VOLUMES)) {
        mixed.scene += vec4(veil.lit.rgb * FRAME.exposure, veil.lit.a);
        mixed.scene = min(mixed.scene, LARGEST_HALF);
    }
    bool is_clear = veil.passed == 1.0 && max3(veil.color + veil.lit.rgb) == 0.0;
    return LightPixel(is_clear ? behind.scene : mixed.scene,
                      is_clear ? behind.display : mixed.display);
}

#endif
