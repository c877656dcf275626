// The one function that shades a surface, whichever pass found it, and what lies behind them all.
#ifndef SHADE_GLSL
#define SHADE_GLSL

#include "render/post/resolve.glsl"
#include "render/shaders/baked_lights.glsl"
#include "render/shaders/lighting.glsl"

const LightPixel NO_LIGHT = LightPixel(vec4(0.0), vec4(0.0));

LightPixel scene_light(vec3 radiance, float weight) {
    return LightPixel(vec4(radiance * FRAME.exposure, 1.0) * weight, vec4(0.0));
}

LightPixel plain_backdrop() {
    float alpha = FRAME.backdrop == BACKDROP_TRANSPARENT ? 0.0 : 1.0;
    return LightPixel(vec4(0.0), vec4(FRAME.background, 1.0) * alpha);
}

LightPixel add_pixels(LightPixel a, LightPixel b) {
    return LightPixel(a.scene + b.scene, a.display + b.display);
}

// Scales the colours by the filter's colour, and the weights by its alpha.
LightPixel filtered(LightPixel pixel, vec4 passed) {
    return LightPixel(pixel.scene * passed, pixel.display * passed);
}

LightPixel display_color(vec3 color) {
    return LightPixel(vec4(0.0), vec4(srgb_to_linear(clamp(color, 0.0, 1.0)), 1.0));
}

// The backdrop if there were no sky material.
LightPixel skyless_backdrop(vec3 direction) {
    if (HAS(HAS_SURROUNDINGS) && FRAME.backdrop == BACKDROP_SURROUNDINGS) {
        return scene_light(environment_backdrop(FRAME.environment, direction), 1.0);
    }
    return plain_backdrop();
}

LightPixel backdrop_along(vec3 direction) {
    if (MAY_USE(USES_SKY) && FRAME.backdrop == BACKDROP_SKY && FRAME.sky_material != 0) {
        MaterialRef sky = material_at(FRAME.sky_material);
        return display_color(sky.material.factors.base_color.rgb * sky_color(sky, direction));
    }
    return skyless_backdrop(direction);
}

// The share of a surface's light that the fog lets through.
float clearness(Surface surface, Ray ray) {
    return HAS(HAS_FOG) ? exp(-FRAME.fog_density * distance(surface.position, ray.origin)) : 1.0;
}

LightPixel fogged(LightPixel pixel, float clear) {
    if (!HAS(HAS_FOG)) {
        return pixel;
    }
    float alpha = pixel.scene.a + pixel.display.a;
    return add_pixels(filtered(pixel, vec4(clear)),
                      scene_light(FRAME.fog_color, alpha * (1.0 - clear)));
}

// The backdrop, under black in proportion to the light that is kept from the surface.
LightPixel caught_shadow(Lighting lighting, Ray ray) {
    float lit = lighting.unshadowed > 0.0 ? lighting.received / lighting.unshadowed : 1.0;
    LightPixel pixel = filtered(skyless_backdrop(ray.direction), vec4(lit));
    pixel.display.a += 1.0 - lit;
    return pixel;
}

LightPixel shade_baked(Surface surface, Matter matter, Ray ray) {
    if (MATTER_USES(matter, USES_SKY) && MATTER_USES(matter, USES_UNLIT)) {
        return skyless_backdrop(ray.direction);
    }
    vec3 light = matter.baked_light;
    if (!MATTER_USES(matter, USES_SKY)) {
        light += added_baked_light(surface);
    }
    vec3 color = matter.factors.base_color.rgb;
    color =
        MATTER_USES(matter, USES_LIGHT_TABLE) ? tabled_color(surface, color, light) : color * light;
    return display_color(color + matter.factors.emissive);
}

// Whether the surface's colour owes nothing to the lobes.
bool has_own_color(Surface surface, Matter matter) {
    return IS_BAKED(matter) || MATTER_USES(matter, USES_UNLIT) ||
           (MAY_USE(USES_LINES) && !surface.is_lit);
}

LightPixel own_color(Surface surface, Matter matter, Ray ray) {
    if (IS_BAKED(matter)) {
        return shade_baked(surface, matter, ray);
    }
    vec3 color = matter.factors.base_color.rgb + matter.factors.emissive;
    return LightPixel(vec4(0.0), vec4(min(color, 1.0), 1.0));
}

// What a surface shows if it is opaque, before fog. Transmitted light is not in it.
LightPixel shade(Surface surface, Matter matter, Ray ray, Openness openness, out Lobes lobes) {
    lobes = lobes_of(matter, -unit(ray.direction));
    if (has_own_color(surface, matter)) {
        lobes.transmitted = vec3(0.0);
        return own_color(surface, matter, ray);
    }
    Lighting lighting = light_surface(surface, matter, lobes, openness);
    if (MATTER_USES(matter, USES_SHADOW_CATCHER)) {
        return caught_shadow(lighting, ray);
    }
    // Comparing keeps NaN out.
    vec3 radiance = mix(vec3(0.0), min(lighting.radiance, LARGEST_HALF / FRAME.exposure),
                        greaterThan(lighting.radiance, vec3(0.0)));
    return scene_light(radiance, 1.0);
}

void write_pixel(uint index, LightPixel pixel) {
    if (HAS(HAS_LIGHT_PICTURE)) {
        LightPicture(FRAME.light_picture).at[index] = pack_light_pixel(pixel);
    } else {
        Resolve resolve = FRAME.resolve;
        resolve.curve = FRAME_FEATURES >> TONE_MAP_SHIFT & 3;
        if (!HAS(HAS_SUMS)) {
            resolve.light = resolve.sums = 0;
        }
        resolve_pixel(resolve, index, pixel);
    }
}

#endif
