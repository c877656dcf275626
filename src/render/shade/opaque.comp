// Shades the nearest opaque surface of each pixel, or the backdrop.
#version 460
#extension GL_GOOGLE_include_directive : require
#pragma reads_textures

#include "render/post/occlusion.glsl"
#include "render/shaders/shade.glsl"
#include "render/traced/signal.glsl"

void add_traced(uvec2 pixel, inout Openness openness) {
    uint index = min(pixel_index(pixel), FRAME.camera.view.width * FRAME.camera.view.height - 1);
    if (HAS(HAS_TRACED_SHADOWS)) {
        openness.lit = arriving_share(load_signal(FRAME.traced_shadows, index));
    }
    if (HAS(HAS_TRACED_OCCLUSION | HAS_TRACED_REFLECTIONS)) {
        mat2x4 bounces = load_signal(FRAME.traced_bounces, index);
        openness.reflected = bounces[1];
        if (HAS(HAS_TRACED_OCCLUSION)) {
            openness.visibility = bounces[0].a;
            openness.bounced = bounces[0].rgb;
        }
    }
}

LightPixel shade_facet(Facet facet, uvec2 pixel, Ray ray) {
    Surface surface = surface_on(facet, ray);
    Matter matter = matter_at(surface);
    Openness openness =
        HAS(HAS_OCCLUSION) ? openness_at(FRAME.occlusion, pixel, surface.depth) : IN_THE_OPEN;
    add_traced(pixel, openness);
    // An occlusion map stands in for what rays now find.
    matter.occlusion = HAS(HAS_TRACED_BOUNCES) ? 1.0 : matter.occlusion;
    Lobes lobes;
    LightPixel light = shade(surface, matter, ray, openness, lobes);
    if (HAS(HAS_OCCLUSION)) {
        keep_lit(FRAME.occlusion, pixel, light.scene.rgb + light.display.rgb,
                 in_camera_axes(surface.normal));
    }
    return MATTER_USES(matter, USES_SHADOW_CATCHER | USES_SKY)
               ? light
               : fogged(light, clearness(surface, ray));
}

// Down a column a pixel often shows the facet that the last one did.
void main() {
    uvec2 pixel = own_pixel();
    uint rows = HAS(HAS_COLUMNS) ? COLUMNS_HEIGHT : 1;
    Sample loaded = Sample(0, 0);
    Facet facet;
    Sample next = load_sample(pixel_index(pixel));
    for (uint row = 0; row < rows; row += 2, pixel.y += 2) {
        uint index = pixel_index(pixel);
        Sample hit = next;
        next = load_sample(index + 2 * FRAME.camera.view.width);
        bool inside = is_in_picture(pixel);
        Ray ray = pixel_ray(pixel);
        // Apart, each write is simplified by what the compiler knows of its pixel.
        if (inside && hit.item == 0) {
            write_pixel(index, backdrop_along(ray.direction));
            if (HAS(HAS_OCCLUSION)) {
                keep_lit(FRAME.occlusion, pixel, vec3(0.0), vec3(0.0));
            }
        }
        if (inside && hit.item != 0 && hit != loaded) {
            facet = facet_of(hit);
            loaded = hit;
        }
        if (inside && hit.item != 0) {
            write_pixel(index, shade_facet(facet, pixel, ray));
        }
    }
}
