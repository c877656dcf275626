// What is seen through glass: the opaque picture, displaced and blurred.
#ifndef REFRACTION_GLSL
#define REFRACTION_GLSL

#include "render/shaders/shade.glsl"

LightPixel pyramid_texel(uint start, ivec2 size, ivec2 texel, float weight) {
    texel = clamp(texel, ivec2(0), size - 1);
    uvec4 words = LightPicture(FRAME.opaque_picture).at[start + texel.y * size.x + texel.x];
    return filtered(unpack_light_pixel(words), vec4(weight));
}

LightPixel pyramid_level(vec2 point, uint level, float weight) {
    uint start = FRAME.pyramid_starts[level];
    ivec2 size = ivec2(pyramid_side(FRAME.camera.view.width, level),
                       pyramid_side(FRAME.camera.view.height, level));
    vec2 place = point / float(1 << level) - 0.5;
    ivec2 corner = round_to_int(floor(place));
    vec2 far = place - floor(place);
    vec2 near = 1.0 - far;
    return add_pixels(
        add_pixels(pyramid_texel(start, size, corner, near.x * near.y * weight),
                   pyramid_texel(start, size, corner + ivec2(1, 0), far.x * near.y * weight)),
        add_pixels(pyramid_texel(start, size, corner + ivec2(0, 1), near.x * far.y * weight),
                   pyramid_texel(start, size, corner + ivec2(1, 1), far.x * far.y * weight)));
}

float transmitted_roughness(Factors factors) {
    return factors.roughness * bending_share(factors);
}

// Where the picture is transparent the surroundings show, as they would through real glass.
LightPixel look_through(vec3 position, vec3 direction, float roughness) {
    View view = FRAME.camera.view;
    vec2 point = clamp(project(view, position), vec2(0.0), vec2(view.width, view.height));
    float blur = 0.25 * roughness * roughness * float(view.height);
    float level = min(log2(1.0 + blur), float(PYRAMID_LEVELS) - 1.001);
    LightPixel seen = add_pixels(pyramid_level(point, uint(level), 1.0 - fract(level)),
                                 pyramid_level(point, uint(level) + 1, fract(level)));
    if (HAS(HAS_SURROUNDINGS)) {
        float gap = saturate(1.0 - seen.scene.a - seen.display.a);
        vec3 beyond = environment_radiance(FRAME.environment, direction, 0.6 * roughness);
        seen = add_pixels(seen, scene_light(beyond, gap));
    }
    return seen;
}

// The light that arrives at the surface from inside, after Beer's law.
LightPixel refracted(Surface surface, Matter matter, vec3 view) {
    Factors factors = matter.factors;
    float length_inside = factors.thickness * surface.scale;
    bool disperses = MATTER_USES(matter, USES_DISPERSION);
    LightPixel sum = NO_LIGHT;
    for (int channel = 0; channel < (disperses ? 3 : 1); channel++) {
        float spread = disperses ? 0.025 * factors.dispersion * float(channel - 1) : 0.0;
        float ior = max(factors.ior + (factors.ior - 1.0) * spread, 1.0);
        vec3 direction = length_inside > 0.0 ? refract(-view, matter.normal, 1.0 / ior) : -view;
        vec4 share = disperses ? vec4(equal(ivec3(0, 1, 2), ivec3(channel)), 1.0 / 3.0) : vec4(1.0);
        sum = add_pixels(sum, filtered(look_through(surface.position + direction * length_inside,
                                                    direction, transmitted_roughness(factors)),
                                       share));
    }
    return filtered(sum, vec4(exp2(-factors.absorption * length_inside), 1.0));
}

#endif
