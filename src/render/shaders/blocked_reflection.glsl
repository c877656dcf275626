// Whether a reflection reaches the surroundings, by following its cone over the depths that ambient
// occlusion keeps.
#ifndef BLOCKED_REFLECTION_GLSL
#define BLOCKED_REFLECTION_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/post/occlusion.glsl"
#include "render/shaders/surface.glsl"

// A wider lobe is blocked as diffuse light is.
const float ROUGHEST_FOLLOWED = 0.8;
const int REFLECTION_STEPS = 6;
const float REFLECTION_REACH = 2.0; // In radii of the occlusion.

struct Blocker {
    float share; // Of the cone.
    vec3 position;
};

vec3 in_camera_axes(vec3 direction) {
    vec3 right;
    vec3 down;
    ray_steps(1.0, right, down);
    return direction * mat3(unit(right), unit(down), FRAME.camera.view.forward);
}

// The texel nearest to a point in eye space. False, with one on the border, if it is out of view.
bool texel_at(vec3 point, out uint texel) {
    View view = FRAME.camera.view;
    ivec2 size = ivec2(view.width, view.height);
    ivec2 pixel = round_to_int(clamp(project(view, point), vec2(-1.0), vec2(size + 1)));
    texel = texel_under(FRAME.occlusion, uvec2(clamp(pixel, ivec2(0), size - 1)));
    return pixel == clamp(pixel, ivec2(0), size);
}

// How far a point in eye space lies behind what the picture shows there, in metres.
float depth_behind_picture(vec3 point) {
    uint texel;
    bool in_view = texel_at(point, texel);
    float shown = texel_depth(load_pair(FRAME.occlusion.texels, texel));
    return in_view ? dot(point, FRAME.camera.view.forward) - shown : -1e18;
}

// `direction` is of unit length.
Blocker follow_reflection(Surface surface, vec3 direction, float roughness) {
    Occlusion occlusion = FRAME.occlusion;
    float pixel = occlusion.pixel_size + occlusion.pixel_growth * surface.depth;
    // Depths are known only for every other pixel, so the cone starts clear of its own surface.
    vec3 start = surface.position + unit(surface.face_normal) * (2.5 * pixel);
    float spread = 0.1 + 1.5 * roughness * roughness;
    float blocked = 0.0;
    float met = 0.0;
    vec2 last = vec2(0.0, -pixel); // The last step's way and gap.
    [[unroll]] for (int i = 0; i < REFLECTION_STEPS; i++) {
        float along = (float(i) + occlusion.jitter.x) * (1.0 / float(REFLECTION_STEPS));
        float way = 3.0 * pixel + along * along * along * (REFLECTION_REACH * occlusion.radius);
        float gap = depth_behind_picture(start + direction * way);
        float behind = gap / way;
        // Far behind a thing, the cone has more likely passed it than met it.
        float share = saturate(0.5 + 0.5 * behind / spread) * saturate(3.0 - 2.0 * behind);
        // The axis met the surface between the steps where the gap changed its sign.
        float crossing = gap > 0.0 && last.y < 0.0 ? mix(way, last.x, gap / (gap - last.y)) : way;
        met = share > blocked ? crossing : met;
        blocked = max(blocked, share);
        last = vec2(way, gap);
    }
    return Blocker(blocked, start + direction * met);
}

// The radiance that a blocker sent back along a unit direction in the frame before.
vec3 blocker_light(Blocker blocker, vec3 direction) {
    uint texel;
    texel_at(blocker.position, texel);
    return light_found(FRAME.occlusion, texel, in_camera_axes(direction)) / FRAME.exposure;
}

#endif
