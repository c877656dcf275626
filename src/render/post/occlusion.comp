// Ambient occlusion after Jimenez and others, "Practical Real-Time Strategies for Accurate Indirect
// Occlusion" (2016). Horizons are measured from the surface's own plane, so a flat or convex
// surface never occludes itself. Each three by three texels share out the directions and the steps,
// and the filter, which is that size, puts them together again. What hides the surroundings sends
// the light that it had in the frame before, if there was one.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/post/depth_picture.glsl"
#include "render/post/occlusion.glsl"
#include "render/shaders/environment.glsl"
#include "render/shaders/rows.glsl"

layout(push_constant, scalar) uniform Arguments {
    OcclusionPass pass;
};

layout(constant_id = 0) const uint WEIGHS_LIGHT = 0;

BUFFER(OccludedLights, OccludedLight, 8);

// The level of the surroundings that is about as blurred as a wedge is wide.
const uint WEDGE_LEVEL = 6;
// One texel's few directions can hold more than all of the light. Noisy texels have room for this.
const float MOST_HIDDEN = 2.0;

const int STEPS = 4;
// Of a horizon that counts. It hides rounding and the facets of meshes.
const float LEAST_SINE = 0.1;
// How far things are taken to reach behind their visible side, as a share of the radius.
const float THICKNESS = 0.45;

struct Receiver {
    ivec2 pixel;
    vec3 position;
    vec3 normal;
    vec3 view;        // Towards the eye.
    float reach;      // The radius in pixels.
    float brightness; // Of all that it faces.
};

// What is hidden on one side of a slice lies between two angles above the tangent.
struct Wedge {
    float low; // These two are cosines.
    float high;
    ivec2 pixel; // Of the thing at its top.
    vec3 toward;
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

float brightness_along(vec3 direction, uint level) {
    if (WEIGHS_LIGHT == 0) {
        return 1.0;
    }
    OccludedLight light = OccludedLights(pass.light).at[0];
    direction = mat3(light.right, light.down, light.ahead) * direction;
    vec2 point = environment_point(light.environment, direction);
    return dot(environment_level(light.environment, point, level, 1.0), vec3(1.0)) + 1e-20;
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
    float reach = min(pass.filtered.radius / pixel_size, 0.5 * float(picture.height));
    return Receiver(pixel, position, normalize(normal), view, reach,
                    brightness_along(normal, ENVIRONMENT_ROUGHEST));
}

// A point's height in the slice is its dot product with `rise`, which lies along the normal, since
// pixels lie a little off the slice.
Wedge find_wedge(Receiver receiver, vec2 direction, vec3 tangent, vec3 rise, float jitter) {
    Wedge wedge = Wedge(-1.0, 1.0, receiver.pixel, tangent);
    vec2 to_back = vec2(dot(receiver.view, tangent), dot(receiver.view, rise)) *
                   (-THICKNESS * pass.filtered.radius);
    float per_area = 1.0 / (pass.filtered.radius * pass.filtered.radius);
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
        vec2 back = in_slice + to_back;
        float under = back.y > 0.0 ? back.x * inversesqrt(dot(back, back)) : 1.0;
        bool highest = counts && seen < wedge.high;
        wedge = Wedge(counts ? max(wedge.low, under) : wedge.low, highest ? seen : wedge.high,
                      highest ? pixel : wedge.pixel, highest ? toward : wedge.toward);
    }
    wedge.low = max(wedge.low, wedge.high);
    return wedge;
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

// The light that the hidden directions send, then their share of the surroundings' light.
vec4 search_side(Receiver receiver, vec2 direction, vec3 tangent, vec3 up, float weight,
                 float jitter) {
    Wedge wedge = find_wedge(receiver, direction, tangent, receiver.normal / weight, jitter);
    vec2 view = vec2(dot(receiver.view, tangent), dot(receiver.view, up));
    float hidden =
        weight * max(hidden_share(wedge.high, view) - hidden_share(wedge.low, view), 0.0);
    if (hidden == 0.0) {
        return vec4(0.0);
    }
    float middle = clamp(0.5 * (wedge.low + max(wedge.high, view.x)), -1.0, 1.0);
    vec3 through = tangent * middle + up * sqrt(1.0 - middle * middle);
    vec3 light = vec3(0.0);
    if (pass.filtered.lit_before != 0) {
        light = light_found(pass.filtered, texel_under(pass.filtered, uvec2(wedge.pixel)),
                            normalize(wedge.toward));
    }
    // One look at the surroundings says little of a whole wedge, so it is only half trusted.
    float brightness = 0.5 + 0.5 * brightness_along(through, WEDGE_LEVEL) / receiver.brightness;
    return vec4(light, brightness) * hidden;
}

// Both sides of the plane through the view and a direction of the picture.
vec4 search_slice(Receiver receiver, vec2 direction, float jitter) {
    vec3 axis = normalize(cross(vec3(direction * pass.picture.step, 0.0), receiver.view));
    vec3 up = receiver.normal - axis * dot(receiver.normal, axis);
    float weight = max(length(up), 1e-6);
    up /= weight;
    vec3 tangent = cross(up, axis);
    return search_side(receiver, direction, tangent, up, weight, jitter) +
           search_side(receiver, -direction, -tangent, up, weight, 1.0 - jitter);
}

uint64_t search(ivec2 texel) {
    ivec2 pixel = clamp_to_picture(pass.picture, 2 * texel);
    float stored = stored_depth(pass.picture, pixel);
    if (stored <= 0.0) {
        return occlusion_texel(NOWHERE, IN_THE_OPEN);
    }
    Receiver receiver = receiver_at(pixel, stored);
    vec2 cell = vec2(texel) - 3.0 * floor((vec2(texel) + 0.5) / 3.0);
    // The shares move round from frame to frame, or their pattern would stay as streaks.
    vec2 shares = fract((3.0 * cell + cell.yx) / 9.0 + pass.filtered.jitter);
    float turn = shares.x * (0.5 * PI);
    float jitter = shares.y;
    vec2 direction = vec2(cos(turn), sin(turn));
    vec4 hidden = search_slice(receiver, direction, jitter) +
                  search_slice(receiver, vec2(-direction.y, direction.x), fract(jitter + 0.25));
    return occlusion_texel(receiver.position.z,
                           OPEN_BY(1.0 - hidden.a * (0.5 / MOST_HIDDEN), 0.5 * hidden.rgb));
}

uvec2 noisy_texel(ivec2 texel) {
    texel = clamp(texel, ivec2(0), ivec2(pass.filtered.stride, pass.rows) - 1);
    return load_pair(pass.noisy, uint(texel.y) * pass.filtered.stride + uint(texel.x));
}

// A neighbour counts if it is at the same depth, or if it and the one opposite lie on one slope.
uint64_t filter_noise(ivec2 texel) {
    const ivec2 OFFSETS[4] = {ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1)};
    uvec2 centre = noisy_texel(texel);
    float depth = texel_depth(centre);
    if (depth > 0.5 * NOWHERE) {
        return occlusion_texel(NOWHERE, IN_THE_OPEN);
    }
    float per_gap = 0.125 / (pass.filtered.pixel_size + pass.filtered.pixel_growth * depth);
    vec4 sum = texel_values(pass.filtered, centre);
    float total = 1.0;
    [[unroll]] for (int i = 0; i < 4; i++) {
        uvec2 one = noisy_texel(texel + OFFSETS[i]);
        uvec2 other = noisy_texel(texel - OFFSETS[i]);
        vec2 gaps = vec2(texel_depth(one), texel_depth(other)) - depth;
        vec2 weights = clamp(2.0 - min(abs(gaps), abs(gaps.x + gaps.y)) * per_gap, 0.0, 1.0);
        sum += weights.x * texel_values(pass.filtered, one) +
               weights.y * texel_values(pass.filtered, other);
        total += weights.x + weights.y;
    }
    return occlusion_texel(depth,
                           OPEN_BY(1.0 - MOST_HIDDEN * (1.0 - sum.a / total), sum.rgb / total));
}

void main() {
    ivec2 texel = own_place();
    if (texel.x >= pass.filtered.stride) {
        return;
    }
    uint index = uint(texel.y) * pass.filtered.stride + uint(texel.x);
    if (pass.stage == OCCLUSION_SEARCH) {
        WordPairs(pass.noisy).at[index] = search(texel);
    } else {
        WordPairs(pass.filtered.texels).at[index] = filter_noise(texel);
    }
}
