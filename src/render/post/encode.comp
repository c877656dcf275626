// Turns the colour picture into what a window takes. The primaries' matrices follow from the
// chromaticities of sRGB, Display P3 and BT.2020, and the PQ curve is SMPTE ST 2084's.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/post/passes.h"
#include "render/shaders/rows.glsl"
#include "render/shaders/tone_map.glsl"
#include "render/shaders/words.glsl"

layout(constant_id = 0) const uint LAYOUT = 0;
layout(constant_id = 1) const uint COLOR_SPACE = 0;

layout(push_constant, scalar) uniform Arguments {
    EncodePass pass;
};

// These are by rows, so they multiply from the right.
const mat3 TO_P3 =
    mat3(0.822462, 0.177538, 0.0, 0.033194, 0.966806, 0.0, 0.017083, 0.072397, 0.910520);
const mat3 TO_BT2020 =
    mat3(0.627404, 0.329283, 0.043313, 0.069097, 0.919540, 0.011362, 0.016391, 0.088013, 0.895595);

const float WHITE_NITS = 203.0; // BT.2408's reference white.
const float HEADROOM = 4.0;     // How many times as bright a highlight may be.

// Gives back, with a shoulder, the light above white that the tone map took away.
float highlight_gain(uint index) {
    vec3 light = load_vec4(pass.light, index).rgb;
    float excess = max(max3(light) - 1.0, 0.0);
    return 1.0 + (HEADROOM - 1.0) * excess / (excess + HEADROOM - 1.0);
}

vec3 nits_to_pq(vec3 nits) {
    vec3 power = pow(max(nits / 10000.0, 1e-12), vec3(0.1593017578125));
    return pow((0.8359375 + 18.8515625 * power) / (1.0 + 18.6875 * power), vec3(78.84375));
}

uint pack_levels(vec3 encoded) {
    if (LAYOUT == ENCODE_RGB10) {
        ivec4 levels = round_to_int(vec4(encoded * 1023.0, 3.0));
        return uint(levels.r | levels.g << 10 | levels.b << 20 | levels.a << 30);
    }
    ivec4 bytes = round_to_int(vec4(LAYOUT == ENCODE_BGRA8 ? encoded.bgr : encoded, 1.0) * 255.0);
    return pack_bytes(bytes);
}

void main() {
    uvec2 place = uvec2(own_place());
    if (place.x >= pass.width) {
        return;
    }
    uint index = place.y * pass.width + place.x;
    uint word = Words(pass.color).at[index];
    // Over black, as a viewer of the captured file would composite it.
    vec4 levels = unpack_bytes(word) * (1.0 / 255.0);
    vec3 encoded = levels.rgb * levels.a;
    if (COLOR_SPACE == ENCODE_P3) {
        encoded = linear_to_srgb(clamp(srgb_to_linear(encoded) * TO_P3, 0.0, 1.0));
    } else if (COLOR_SPACE == ENCODE_HDR) {
        vec3 nits = srgb_to_linear(encoded) * (WHITE_NITS * highlight_gain(index));
        encoded = LAYOUT == ENCODE_RGBA16F ? nits / 80.0 : nits_to_pq(nits * TO_BT2020);
    }
    if (LAYOUT == ENCODE_RGBA16F) {
        store_pair(pass.to, index,
                   uvec2(packHalf2x16(encoded.rg), packHalf2x16(vec2(encoded.b, 1.0))));
    } else {
        Words(pass.to).at[index] = pack_levels(encoded);
    }
}
