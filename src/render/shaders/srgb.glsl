// The sRGB transfer function on values from 0 to 1. Minimax polynomials stand in for pow, which is
// slow on a CPU; they are within 0.013 of a level of 255.
#ifndef SRGB_GLSL
#define SRGB_GLSL

vec3 srgb_to_linear(vec3 value) {
    vec3 squared = value * value;
    vec3 curve = fma(value, vec3(0.08728133), vec3(-0.30737875));
    curve = fma(curve, squared, fma(value, vec3(0.66716461), vec3(0.51937955)));
    curve = fma(curve, squared, fma(value, vec3(0.03274654), vec3(0.00091687)));
    return mix(curve, value * (1.0 / 12.92), lessThanEqual(value, vec3(0.04045)));
}

vec3 linear_to_srgb(vec3 light) {
    vec3 squared = sqrt(light);
    vec3 root = sqrt(squared);
    vec3 curve = fma(root, vec3(-0.33550789), fma(squared, vec3(0.08133164), vec3(1.12268930)));
    curve = fma(curve, squared, fma(root, vec3(0.19613222), vec3(-0.06461096)));
    return mix(curve, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

#endif
