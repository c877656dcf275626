// From what the rays found to the raw signals.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/traced/guides.glsl"
#include "render/traced/signal.glsl"

void main() {
    uvec2 pixel = own_pixel();
    if (!is_in_picture(pixel)) {
        return;
    }
    uint index = pixel_index(pixel);
    if (HAS(HAS_TRACED_SHADOWS) && load_hit(TRACED.shadow_rays, pixel_count(), index).item != 0) {
        WordPairs(TRACED.shadows.raw).at[2 * index] = 0;
    }
    if (!HAS(HAS_TRACED_OCCLUSION | HAS_TRACED_REFLECTIONS)) {
        return;
    }
    mat2x4 pair = mat2x4(vec4(0.0), vec4(0.0));
    if (HAS(HAS_TRACED_BOUNCES)) {
        pair[0] = load_vec4(TRACED.path_light, index);
    }
    if (HAS(HAS_TRACED_OCCLUSION)) {
        pair[0].a = load_hit(TRACED.sky_rays, pixel_count(), index).item == 0 ? 1.0 : 0.0;
    }
    if (HAS(HAS_TRACED_REFLECTIONS)) {
        pair[1] = load_vec4(TRACED.path_light, pixel_count() + index);
    }
    store_signal(TRACED.bounces.raw, index, pair);
}
