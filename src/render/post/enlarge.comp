// Stretches a colour picture bilinearly. It mixes the bytes as they are, two at a time, since the
// frames that it serves are wanted quickly and seen briefly.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "portable/rounding.h"
#include "render/post/passes.h"
#include "render/shaders/bytes.glsl"
#include "render/shaders/rows.glsl"
#include "render/shaders/words.glsl"

layout(push_constant, scalar) uniform Arguments {
    EnlargePass pass;
};

// In 256ths of a source pixel.
uint source_of(uint place, uint from_size, uint to_size) {
    float centre = (float(place) + 0.5) * (float(from_size) / float(to_size)) - 0.5;
    return uint(round_to_int(256.0 * clamp(centre, 0.0, float(from_size - 1))));
}

void main() {
    uvec2 place = uvec2(own_place());
    uint x = source_of(place.x, pass.from_width, pass.to_width);
    uint y = source_of(place.y, pass.from_height, pass.to_height);
    uint below = min((y >> 8) + 1, pass.from_height - 1);
    // In the last column the neighbour has no share, and the buffer has room after its end.
    uvec2 upper = gather_neighbours(pass.from, (y >> 8) * pass.from_width + (x >> 8));
    uvec2 lower = gather_neighbours(pass.from, below * pass.from_width + (x >> 8));
    uint color = mix_bytes(uvec2(mix_bytes(upper, x & 255), mix_bytes(lower, x & 255)), y & 255);
    if (place.x < pass.to_width) {
        Words(pass.to).at[place.y * pass.to_width + place.x] = color;
    }
}
