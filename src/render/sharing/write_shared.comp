// Writes one word of a shared picture from RGBA. NV12's rows of chroma are counted after its luma.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/sharing/convert.glsl"

vec3 color_at(uint x, uint y) {
    uint index = min(y, pass.height - 1) * pass.width + min(x, pass.width - 1);
    return unpack_bytes(Words(pass.rgba).at[index]).rgb;
}

float luma_at(uint x, uint y) {
    return pass.black + pass.luma_scale * dot(color_at(x, y), pass.luma_weights);
}

// Of the two by two pixels from there.
vec2 chroma_at(uint x, uint y) {
    vec3 mean =
        0.25 * (color_at(x, y) + color_at(x + 1, y) + color_at(x, y + 1) + color_at(x + 1, y + 1));
    return 128.0 + (mean.br - dot(mean, pass.luma_weights)) / chroma_spans();
}

void main() {
    uint column = uint(own_place().x);
    uint y = gl_WorkGroupID.y;
    bool has_pixel_words = FORMAT == SHARED_RGBA || FORMAT == SHARED_BGRA;
    uint x = has_pixel_words ? column : 4 * column;
    if (x >= pass.width) {
        return;
    }
    if (has_pixel_words) {
        uint word = Words(pass.rgba).at[y * pass.width + x];
        row_of(pass.first_plane, y).at[x] = FORMAT == SHARED_BGRA ? swap_red_and_blue(word) : word;
    } else if (y < pass.height) {
        row_of(pass.first_plane, y).at[column] =
            word_of(vec4(luma_at(x, y), luma_at(x + 1, y), luma_at(x + 2, y), luma_at(x + 3, y)));
    } else {
        y -= pass.height;
        row_of(pass.chroma_plane, y).at[column] =
            word_of(vec4(chroma_at(x, 2 * y), chroma_at(x + 2, 2 * y)));
    }
}
