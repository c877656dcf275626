// Filters the cells' light into pixels, and applies the flame's gamma.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/fields/flames/flame_light.glsl"
#include "render/shaders/maths.glsl"

layout(constant_id = 0) const int SUPERSAMPLE = 1;
layout(constant_id = 1) const int TAPS = 1;

layout(push_constant, scalar) uniform Arguments {
    DevelopPass pass;
};

vec4 filtered_light(ivec2 pixel) {
    uvec2 size = uvec2(pass.width, pass.height) * SUPERSAMPLE;
    ivec2 corner = pixel * SUPERSAMPLE - (TAPS - SUPERSAMPLE) / 2;
    vec4 sum = vec4(0.0);
    for (int y = 0; y < TAPS; y++) {
        for (int x = 0; x < TAPS; x++) {
            sum = mad(gather_light(pass.light, corner + ivec2(x, y), size),
                      Floats(pass.weights).at[x] * Floats(pass.weights).at[y], sum);
        }
    }
    return sum / LIGHT_SCALE;
}

// Below the threshold the power passes into a line, whose slope at zero is finite.
float alpha_of(float density) {
    float curve = pow(density, pass.exponent);
    if (density >= pass.threshold) {
        return curve;
    }
    float share = density / pass.threshold;
    return mix(share * pow(pass.threshold, pass.exponent), curve, share);
}

vec3 limit_highlight(vec3 color) {
    float peak = max3(color);
    if (peak <= 1.0) {
        return color;
    }
    return pass.highlight_power >= 0.0
               ? mix(vec3(1.0), color / peak, pow(peak, -pass.highlight_power))
               : mix(color / peak, color, min(-pass.highlight_power, 1.0));
}

void main() {
    ivec2 pixel = own_place();
    vec4 light = filtered_light(pixel);
    vec4 shown = vec4(0.0);
    if (light.a > 0.0) {
        float alpha = alpha_of(light.a);
        vec3 color = limit_highlight(light.rgb / light.a * (pass.vibrancy * alpha));
        if (pass.vibrancy != 1.0) {
            vec3 apart = pow(max(light.rgb, 1e-30), vec3(pass.exponent));
            color +=
                (1.0 - pass.vibrancy) * mix(vec3(0.0), apart, greaterThan(light.rgb, vec3(0.0)));
        }
        shown = clamp(vec4(color, alpha), 0.0, 1.0);
    }
    store_light(pass.picture, pixel, pass.width, shown);
}
