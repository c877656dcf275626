// Adjusts a colour picture's values and blackens what is outside the viewport, or fills its blocks.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/post/passes.h"
#include "render/shaders/rows.glsl"
#include "render/shaders/tone_map.glsl"

layout(push_constant, scalar) uniform Arguments {
    AdjustPass pass;
};

uint adjusted(uint word) {
    vec3 value = unpack_bytes(word).xyz * (1.0 / 255.0);
    if (pass.exponent != 1.0) {
        value = pow(max(value, 1e-30), vec3(pass.exponent));
    }
    value = clamp(value * pass.contrast + pass.brightness, 0.0, 1.0);
    ivec4 bytes = round_to_int(vec4(value * 255.0, 0.0));
    return pack_bytes(bytes) | word & 0xFF000000u;
}

void main() {
    uvec2 place = uvec2(own_place());
    if (place.x >= pass.width) {
        return;
    }
    ColorPicture picture = ColorPicture(pass.color);
    uint index = place.y * pass.width + place.x;
    vec2 centre = vec2(place) + 0.5;
    vec2 corner = pass.viewport.xy;
    bool inside = all(greaterThan(centre, corner)) && all(lessThan(centre, pass.viewport.zw));
    if (pass.block.x == 0.0) {
        picture.at[index] = inside ? adjusted(picture.at[index]) : 0xFF000000u;
    } else if (inside) {
        // The pixel at a block's middle is in that block, so nothing changes it.
        vec2 middle = corner + (floor((centre - corner) / pass.block) + 0.5) * pass.block;
        uvec2 source = uvec2(min(middle, pass.viewport.zw - 0.5));
        if (source != place) {
            picture.at[index] = picture.at[source.y * pass.width + source.x];
        }
    }
}
