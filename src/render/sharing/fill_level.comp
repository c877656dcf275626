// Writes one texel of a mip level or of its border, in the layout of portable/texture.h. The first
// level is a copy, and each other is the mean of what it covers in the one before.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/srgb.glsl"
#include "render/sharing/levels.glsl"

layout(constant_id = 0) const uint WAY = LEVEL_COPY;

layout(push_constant, scalar) uniform Arguments {
    LevelPass pass;
};

// The texel, and the one after it, whatever that is.
uvec2 pair_at(uvec2 texel) {
    texel = min(texel, uvec2(pass.from_width, pass.from_height) - 1);
    return gather_neighbours(pass.from, texel.y * pass.from_stride + texel.x);
}

vec4 value_of(uint word) {
    vec4 value = unpack_bytes(word) * (1.0 / 255.0);
    return pass.is_color != 0 ? vec4(srgb_to_linear(value.rgb), value.a) : value;
}

uint word_for(vec4 value) {
    return word_of(255.0 * (pass.is_color != 0 ? vec4(linear_to_srgb(value.rgb), value.a) : value));
}

uint mean_of_four(uvec2 texel) {
    uvec2 upper = pair_at(2 * texel);
    uvec2 lower = pair_at(2 * texel + uvec2(0, 1));
    return word_for(
        0.25 * (value_of(upper.x) + value_of(upper.y) + value_of(lower.x) + value_of(lower.y)));
}

// How much of the smaller level's texel lies over that one. Below an odd side it covers three.
vec2 share_of(uvec2 texel, uvec2 source, vec2 ratio) {
    vec2 start = vec2(texel) * ratio - vec2(source);
    return max(min(start + ratio, 1.0) - max(start, 0.0), 0.0) / ratio;
}

uint mean_for(uvec2 texel, uvec2 size) {
    uvec2 from_size = uvec2(pass.from_width, pass.from_height);
    uvec2 taps = 2 + (from_size & 1);
    vec4 sum = vec4(0.0);
    for (uint down = 0; down < taps.y; down++) {
        for (uint across = 0; across < taps.x; across++) {
            uvec2 source = 2 * texel + uvec2(across, down);
            vec2 share = share_of(texel, source, vec2(from_size) / vec2(size));
            sum += share.x * share.y * value_of(pair_at(source).x);
        }
    }
    return word_for(sum);
}

uint word_at(uvec2 texel, uvec2 size) {
    if (WAY == LEVEL_OF_FLOATS) {
        uint index = texel.y * pass.from_stride + texel.x;
        return word_for(clamp(load_vec4(pass.from, index), 0.0, 1.0));
    }
    if (WAY == LEVEL_COPY) {
        return pair_at(texel).x;
    }
    return WAY == LEVEL_EVEN ? mean_of_four(texel) : mean_for(texel, size);
}

uint wrapped(uint place, uint side) {
    return place == 0 ? side - 1 : place > side ? 0 : place - 1;
}

void main() {
    uvec2 place = uvec2(own_place());
    uvec2 size = uvec2(pass.to_width, pass.to_height);
    uvec2 texel = uvec2(wrapped(place.x, size.x), wrapped(place.y, size.y));
    uint word = word_at(texel, size);
    if (place.x < size.x + 2) {
        Words(pass.to).at[place.y * (size.x + 2) + place.x] = word;
    }
}
