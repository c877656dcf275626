// Ambient occlusion after Jimenez and others, "Practical Real-Time Strategies for Accurate Indirect
// Occlusion" (2016). Horizons are measured from the surface's own plane, so a flat or convex
// surface never occludes itself. Each three by three texels share out the directions and the steps,
// and the filter, which is that size, puts them together again.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/post/depth_picture.glsl"
#include "render/post/occlusion.glsl"

layout(local_size_x = POST_GROUP_WIDTH) in;

layout(push_constant, scalar) uniform Arguments {
    OcclusionPass pass;
};

const int STEPS = 4;
const float LEAST_SINE =
    0.1; // Of a horizon that counts. It hides rounding and the facets of meshes.

struct Receiver {
    ivec2 pixel;
    vec3 position;
    vec3 normal;
    vec3 view;   // Towards the eye.
    float reach; // The radius in pixels.
};

// How the stored depth changes along an axis, from the side where the surface carries on straight.
float depth_slope(ivec2 pixel, ivec2 axis, float stored) {
    float before = stored - stored_depth(pass.picture, pixel - axis);
    float after = stored_depth(pass.picture, pixel + axis) - stored;
    float bend_before = abs(stored - stored_depth(pass.picture, pixel - 2 * axis) - 2.0 * before);
    float bend_after = abs(stored_depth(pass.picture, pixel + 2 * axis) - stored - 2.0 * after);
    bool at_start = clamp_to_picture(pass.picture, pixel - axis) == pixel;
    bool at_end = clamp_to_picture(pass.picture, pixel + axis) == pixel;
    // Two pixels of a distant wall are straight too, but they are a long step away.
    bool use_before = bend_before + 0.1 * abs(before) < bend_after + 0.1 * abs(after);
    return at_end || (use_before && !at_start) ? before : after;
}

Receiver receiver_at(ivec2 pixel, float stored) {
    DepthPicture picture = pass.picture;
    vec3 position = position_of(picture, pixel, stored);
    vec2 slopes =
        vec2(depth_slope(pixel, ivec2(1, 0), stored), depth_slope(pixel, ivec2(0, 1), stored));
    slopes /= picture.step;
    vec3 normal = vec3(slopes * picture.depth_scale, -1.0);
    vec3 view = vec3(0.0, 0.0, -1.0);
    float pixel_size = picture.step.y;
    if (picture.orthographic == 0) {
        vec2 ray = position.xy / position.z;
        slopes /= stored;
        normal = vec3(-slopes, dot(slopes, ray) - 1.0);
        view = -normalize(vec3(ray, 1.0));
        pixel_size *= position.z;
    }
    float reach = min(pass.radius / pixel_size, 0.5 * float(picture.height));
    return Receiver(pixel, position, normalize(normal), view, reach);
}

// The cosine of the horizon's angle above the tangent. A point's height in the slice is its dot
// product with `rise`, which lies along the normal, since pixels lie a little off the slice.
float find_horizon(Receiver receiver, vec2 direction, vec3 tangent, vec3 rise, float jitter) {
    float cosine = 1.0;
    float per_area = 1.0 / (pass.radius * pass.radius);
    [[unroll]] for (int i = 0; i < STEPS; i++) {
        // Steps crowd near the receiver, where small things matter.
        float share = (float(i) + jitter) * (1.0 / float(STEPS));
        vec2 offset = direction * (1.5 + share * share * receiver.reach);
        ivec2 pixel = receiver.pixel + round_to_int(offset);
        vec3 toward =
            position_of(pass.picture, pixel, stored_depth(pass.picture, pixel)) - receiver.position;

        float square = dot(toward, toward);
        float fade = min(2.0 - 2.0 * square * per_area, 1.0);
        vec2 in_slice = vec2(dot(toward, tangent), dot(toward, rise));
        float seen = mix(1.0, in_slice.x * inversesqrt(dot(in_slice, in_slice)), fade);
        bool counts = fade > 0.0 &&
                      in_slice.y * abs(in_slice.y) > LEAST_SINE * LEAST_SINE * square &&
                      pixel == clamp_to_picture(pass.picture, pixel);
        cosine = counts ? min(cosine, seen) : cosine;
    }
    return cosine;
}

// Within 7e-5 radians (Abramowitz and Stegun, 4.4.45).
float quick_acos(float cosine) {
    float size = abs(cosine);
    float angle = sqrt(1.0 - size) *
                  (((-0.0187293 * size + 0.0742610) * size - 0.2121144) * size + 1.5707288);
    return cosine < 0.0 ? PI - angle : angle;
}

// The integral of sin(a) sin(view - a) from the tangent up to the horizon: the cosine weight, times
// the width of a slice around the view. `view` holds the cosine and sine of its angle.
float hidden_share(float horizon, vec2 view) {
    float cosine = clamp(max(horizon, view.x), -1.0, 1.0);
    float sine = sqrt(1.0 - cosine * cosine);
    return 0.5 * (view.y * sine * sine - view.x * (quick_acos(cosine) - sine * cosine));
}

// What is hidden in the plane through the view and a direction of the picture.
float search_slice(Receiver receiver, vec2 direction, float jitter) {
    vec3 axis = normalize(cross(vec3(direction * pass.picture.step, 0.0), receiver.view));
    vec3 up = receiver.normal - axis * dot(receiver.normal, axis);
    float weight = max(length(up), 1e-6);
    up /= weight;
    vec3 tangent = cross(up, axis);
    vec2 view = vec2(dot(receiver.view, tangent), dot(receiver.view, up));
    vec3 rise = receiver.normal / weight;
    float ahead = find_horizon(receiver, direction, tangent, rise, jitter);
    float behind = find_horizon(receiver, -direction, -tangent, rise, 1.0 - jitter);
    return weight * (hidden_share(ahead, view) + hidden_share(behind, vec2(-view.x, view.y)));
}

uint search(ivec2 texel) {
    ivec2 pixel = clamp_to_picture(pass.picture, 2 * texel);
    float stored = stored_depth(pass.picture, pixel);
    if (stored <= 0.0) {
        return occlusion_texel(NOWHERE, 1.0);
    }
    Receiver receiver = receiver_at(pixel, stored);
    vec2 cell = vec2(texel) - 3.0 * floor((vec2(texel) + 0.5) / 3.0);
    float turn = (3.0 * cell.x + cell.y + pass.jitter.x) * (0.5 * PI / 9.0);
    float jitter = (3.0 * cell.y + cell.x + pass.jitter.y) / 9.0;
    vec2 direction = vec2(cos(turn), sin(turn));
    float hidden = search_slice(receiver, direction, jitter) +
                   search_slice(receiver, vec2(-direction.y, direction.x), fract(jitter + 0.25));
    return occlusion_texel(receiver.position.z, 1.0 - 0.5 * hidden);
}

// A texel's depth and its visibility out of 255.
vec2 noisy_texel(ivec2 texel) {
    texel = clamp(texel, ivec2(0), ivec2(pass.filtered.stride, pass.rows) - 1);
    uint word = Words(pass.noisy).at[uint(texel.y) * pass.filtered.stride + uint(texel.x)];
    return vec2(uintBitsToFloat(word & ~255u), float(int(word & 255)));
}

// A neighbour counts if it is at the same depth, or if it and the one opposite lie on one slope.
uint filter_noise(ivec2 texel) {
    const ivec2 OFFSETS[4] = {ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1)};
    vec2 centre = noisy_texel(texel);
    if (centre.x > 0.5 * NOWHERE) {
        return occlusion_texel(NOWHERE, 1.0);
    }
    float per_gap = 0.125 / (pass.filtered.pixel_size + pass.filtered.pixel_growth * centre.x);
    vec2 sum = vec2(centre.y, 1.0);
    [[unroll]] for (int i = 0; i < 4; i++) {
        vec2 one = noisy_texel(texel + OFFSETS[i]);
        vec2 other = noisy_texel(texel - OFFSETS[i]);
        vec2 gaps = vec2(one.x, other.x) - centre.x;
        vec2 weights = clamp(2.0 - min(abs(gaps), abs(gaps.x + gaps.y)) * per_gap, 0.0, 1.0);
        sum += weights.x * vec2(one.y, 1.0) + weights.y * vec2(other.y, 1.0);
    }
    return occlusion_texel(centre.x, sum.x / (255.0 * sum.y));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.x, gl_WorkGroupID.y);
    if (texel.x >= pass.filtered.stride) {
        return;
    }
    uint index = uint(texel.y) * pass.filtered.stride + uint(texel.x);
    if (pass.stage == OCCLUSION_SEARCH) {
        Words(pass.noisy).at[index] = search(texel);
    } else {
        Words(pass.filtered.texels).at[index] = filter_noise(texel);
    }
}
