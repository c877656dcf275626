// Shades the nearest opaque surface of each pixel, or the backdrop.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/post/occlusion.glsl"
#include "render/shaders/shade.glsl"

LightPixel shade_sample(Sample hit, uvec2 pixel, Ray ray) {
    Surface surface = surface_at(hit, ray);
    Matter matter = matter_at(surface);
    float openness =
        HAS(HAS_OCCLUSION) ? occlusion_visibility(FRAME.occlusion, pixel, surface.depth) : 1.0;
    Lobes lobes;
    LightPixel light = shade(surface, matter, ray, openness, lobes);
    return MATTER_USES(matter, USES_SHADOW_CATCHER) ? light
                                                    : fogged(light, clearness(surface, ray));
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    Sample hit = load_sample(index);
    Ray ray = pixel_ray(pixel);
    // Apart, each call is simplified by what the compiler knows of its pixel.
    if (hit.item == 0) {
        write_pixel(index, backdrop_along(ray.direction));
    } else {
        write_pixel(index, shade_sample(hit, pixel, ray));
    }
}
