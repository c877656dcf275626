// Adds the light of the shadow rays that nothing stopped.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/paths/path.glsl"

void main() {
    uint slot = own_slot();
    if (slot < queue_count(WAVE.shadow_rays) &&
        load_hit(WAVE.shadow_rays, WAVE.capacity, slot).item == 0) {
        vec4 light = load_vec4(WAVE.shadow_light, slot);
        add_to_planes(floatBitsToUint(light.w), vec4(light.rgb, 0.0));
    }
}
