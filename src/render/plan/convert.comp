// Makes one picture from another.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "shader/runtime/pictures.glsl"

#include "render/plan/convert.h"
#include "render/shaders/light_pixel.glsl"

layout(constant_id = 0) const uint FROM_FORM = 0;
layout(constant_id = 1) const uint TO_FORM = 0;
layout(constant_id = 2) const uint WAY = 0;

layout(push_constant, scalar) uniform Arguments {
    Dio_Picture from;
    Dio_Picture to;
};

vec4 straight_color(LightPixel light) {
    vec4 sum = light.scene + light.display;
    return vec4(sum.a > 0.0 ? sum.rgb / sum.a : sum.rgb, sum.a);
}

// The change is shared between scene light and display values by their weights, so what a pass
// leaves alone stays exactly as it was.
LightPixel changed_to(LightPixel light, vec4 color) {
    vec4 sum = light.scene + light.display;
    vec4 change = vec4(color.a > 0.0 ? color.rgb * color.a : color.rgb, color.a) - sum;
    float share = light.display.a / max(sum.a, 1e-9);
    return LightPixel(light.scene + change * (1.0 - share), light.display + change * share);
}

// Among pictures whose rows start at the top, one float is the scene's depth.
vec3 shown(vec4 value) {
    uint kind = FROM_FORM & DIO_LAYOUT_BITS;
    if (kind == DIO_WORD) {
        return fract(value.x * vec3(0.618034, 0.754878, 0.569840));
    } else if (kind == DIO_FLOAT && (FROM_FORM & DIO_TOP_FIRST) != 0) {
        return vec3(value.x > 0.0 ? 1.0 / (1.0 + 0.2 * value.x) : 0.0);
    } else if (kind == DIO_FLOAT) {
        return value.xxx;
    } else if (kind == DIO_FLOAT_PAIR) {
        return 0.5 + value.xyz / 16.0;
    }
    return kind == DIO_FLOAT_TRIPLE ? 0.5 + 0.5 * value.xyz : value.rgb;
}

void main() {
    ivec3 texel = ivec3(gl_WorkGroupID.x * 64 + gl_LocalInvocationIndex, gl_WorkGroupID.y, 0);
    if (texel.x >= to.width) {
        return;
    }
    if (WAY == CONVERT_FROM_LIGHT) {
        uvec4 words = LightPicture(from.texels).at[dio_index(from, FROM_FORM, texel)];
        dio_store(to, TO_FORM, texel, straight_color(unpack_light_pixel(words)));
    } else if (WAY == CONVERT_TO_LIGHT) {
        uint index = dio_index(to, TO_FORM, texel);
        LightPixel light = unpack_light_pixel(LightPicture(to.texels).at[index]);
        LightPicture(to.texels).at[index] =
            pack_light_pixel(changed_to(light, dio_load(from, FROM_FORM, texel)));
    } else {
        vec3 place = (vec3(texel) + 0.5) / vec3(dio_size(to));
        vec4 value = dio_filter(from, FROM_FORM | DIO_NEAREST, place, true);
        dio_store(to, TO_FORM, texel, WAY == CONVERT_SHOW ? vec4(shown(value), 1.0) : value);
    }
}
