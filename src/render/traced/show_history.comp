// The debug views of the ray-traced effects. They show the shadows' signal if there is one.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/tone_map.glsl"
#include "render/traced/guides.glsl"
#include "render/traced/signal.glsl"

// Counted from dio_debug_view's first of these.
const uint RAW_SIGNAL = 0;
const uint HISTORY_AGE = 1;
const uint HISTORY_WEIGHT = 2;
const uint REJECTION = 3;
const uint RESERVOIR_WEIGHT = 4;

// Dark where history is kept; then grey, red, green, blue and yellow for the reasons in turn.
vec3 rejection_color(uint reason) {
    return reason <= NO_HISTORY
               ? vec3(reason == ACCEPTED ? 0.02 : 0.3)
               : vec3(reason == OTHER_ID || reason == OTHER_SUPPORT,
                      reason == OTHER_DEPTH || reason == OTHER_SUPPORT, reason == OTHER_NORMAL);
}

vec3 shown(ivec2 pixel) {
    Signal signal = TRACED.bounces;
    if (HAS(HAS_TRACED_SHADOWS)) { // glslang 12 miscompiles ?: between structs in memory.
        signal = TRACED.shadows;
    }
    uint index = clamped_index(pixel);
    uint ages = Words(signal.next_ages).at[index];
    float age = float(ages & 0xFFFF);
    if (TRACED.debug_view == RAW_SIGNAL) {
        mat2x4 raw = load_signal(signal.raw, index);
        return HAS(HAS_TRACED_SHADOWS)     ? arriving_share(raw)
               : HAS(HAS_TRACED_OCCLUSION) ? raw[0].rgb + raw[0].a
                                           : raw[1].rgb;
    }
    if (TRACED.debug_view <= REJECTION) {
        return TRACED.debug_view == HISTORY_AGE      ? vec3(age / 24.0)
               : TRACED.debug_view == HISTORY_WEIGHT ? vec3(1.0 - 1.0 / age)
                                                     : rejection_color(ages >> 16);
    }
    if (!HAS(HAS_TRACED_SHADOWS)) {
        return vec3(0.0);
    }
    KeptChoice kept = load_reservoir(TRACED.reservoirs, index);
    return vec3(TRACED.debug_view == RESERVOIR_WEIGHT ? kept.weight / (kept.weight + 4.0)
                                                      : kept.count / 64.0);
}

void main() {
    uvec2 pixel = own_pixel();
    if (is_in_picture(pixel)) {
        vec3 color = load_shape(TRACED.guides.shapes, ivec2(pixel)).depth > 0.0
                         ? shown(ivec2(pixel))
                         : vec3(0.0);
        ColorPicture(FRAME.resolve.color).at[pixel_index(pixel)] = encode_color(vec4(color, 1.0));
    }
}
