// Starts a wave of paths from what the pixels show: diffuse ones from the first picture's worth of
// indices, and glossy ones from the second.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/paths/path.glsl"
#include "render/shaders/bytes.glsl"
#include "render/shaders/sampling.glsl"
#include "render/traced/traced_frame.h"

READ_ONLY(GuidesRef, Guides guides);

void main() {
    uint slot = own_slot();
    if (slot >= WAVE.pixel_count) {
        return;
    }
    Guides guides = GuidesRef(WAVE.start).guides;
    uint index = WAVE.first_pixel + slot;
    uint pixels = FRAME.camera.view.width * FRAME.camera.view.height;
    uint pixel = index < pixels ? index : index - pixels;
    uvec2 shape = load_pair(guides.shapes, pixel);
    if (shape.x == 0) {
        return;
    }
    vec3 normal = unit(unpack_bytes(shape.y).xyz - 128.0);
    vec3 direction = index < pixels ? space_around(normal) *
                                          cosine_direction(even_point(WAVE.sample_index, ~index))
                                    : load_vec4(guides.directions, pixel).xyz;
    TracedRay ray =
        TracedRay(load_vec4(guides.origins, pixel).xyz, ENDLESS, unit(direction), STOPS_BOUNCES);
    store_path(WAVE.states, append_ray(WAVE.rays, ray),
               Path(vec3(1.0), 0.0, index, 1 | REFLECTED | GUIDED | FROM_PIXEL, vec3(0.0)));
}
