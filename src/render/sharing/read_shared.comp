// Turns one pixel of a shared picture into RGBA.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/sharing/convert.glsl"

uint from_nv12(uvec2 place, uint luma_byte) {
    uint pair = row_of(pass.chroma_plane, place.y >> 1).at[place.x >> 2] >> 8 * (place.x & 2);
    float luma = (float(int(luma_byte)) - pass.black) / pass.luma_scale;
    vec2 blue_and_red = (unpack_bytes(pair).xy - 128.0) * chroma_spans();
    float green = -dot(blue_and_red, pass.luma_weights.br) / pass.luma_weights.g;
    return word_of(vec4(luma + vec3(blue_and_red.y, green, blue_and_red.x), 255.0));
}

uint pixel_at(uvec2 place) {
    Words row = row_of(pass.first_plane, place.y);
    if (FORMAT == SHARED_RGBA || FORMAT == SHARED_BGRA) {
        uint word = row.at[place.x];
        return FORMAT == SHARED_BGRA ? swap_red_and_blue(word) : word;
    }
    uint luma = row.at[place.x >> 2] >> 8 * (place.x & 3) & 255;
    return FORMAT == SHARED_GREY ? luma * 0x010101 | 0xFF000000 : from_nv12(place, luma);
}

void main() {
    uvec2 place = uvec2(own_place());
    if (place.x < pass.width) {
        Words(pass.rgba).at[place.y * pass.width + place.x] = pixel_at(place);
    }
}
