// Starts a wave: a ray from the camera through some point of each pixel.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/paths/path.glsl"

void main() {
    uint slot = own_slot();
    if (slot >= WAVE.pixel_count) {
        return;
    }
    if (slot == 0) {
        Words(WAVE.rays).at[0] = WAVE.pixel_count;
    }
    uint index = WAVE.first_pixel + slot;
    uint row = index / FRAME.camera.view.width;
    uvec2 pixel = uvec2(index - row * FRAME.camera.view.width, row);
    Ray ray = ray_through(vec2(ivec2(pixel)) + even_point(WAVE.sample_index, ~index));

    // The greatest stored depth is the near plane's.
    float near = FRAME.camera.rays.depth_scale + FRAME.camera.rays.depth_offset;
    store_ray(
        WAVE.rays, slot,
        TracedRay(ray.origin + ray.direction * near, ENDLESS, unit(ray.direction), STOPS_SIGHT));
    store_path(WAVE.states, slot, Path(vec3(1.0), 0.0, index, 0, vec3(0.0)));
}
