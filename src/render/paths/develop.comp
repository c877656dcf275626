// From the sums of the samples to the light picture.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/paths/path.glsl"
#include "render/shaders/shade.glsl"

vec4 mean_of(uint plane, uint index) {
    return load_vec4(WAVE.planes + 16 * uint64_t(plane_index(plane, index)), 0) * WAVE.weight;
}

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    LightPixel light = LightPixel(mean_of(PLANE_SCENE, index), mean_of(PLANE_DISPLAY, index));
    if (MAY_USE(USES_SHADOW_CATCHER)) {
        vec4 caught = mean_of(PLANE_CAUGHT, index);
        Lighting lighting = Lighting(vec3(0.0), min(caught.x, caught.y), caught.y);
        light = add_pixels(light, filtered(caught_shadow(lighting, pixel_ray(pixel)), caught.zzzz));
    }
    LightPicture(FRAME.light_picture).at[index] = pack_light_pixel(light);
}
