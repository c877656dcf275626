// What a smear shows: the opaque picture a row up or down, darkened.
#ifndef SMEAR_GLSL
#define SMEAR_GLSL

#include "render/shaders/shade.glsl"

// The rows are those of a picture about 200 high, so that the look does not depend on the size.
LightPixel smeared(uvec2 pixel) {
    const float DARKENING = 0.63; // As light; 26/32 in display space.
    View view = FRAME.camera.view;
    float side = max(floor(float(view.height) * (1.0 / 200.0) + 0.5), 1.0);
    uvec2 block = uvec2(vec2(pixel) / side);
    uint noise = (block.x * 0x9E3779B1u ^ block.y * 0x85EBCA77u) + FRAME.noise_seed;
    noise = (noise ^ noise >> 15) * 0x2C1B3C6Du;
    int row = int(pixel.y) + ((noise >> 31) != 0 ? int(side) : -int(side));
    uint index = pixel_index(uvec2(pixel.x, clamp(row, 0, int(view.height) - 1)));
    // A row that is copied from a darkened one is darkened twice.
    float kept = (noise >> 29 & 3) == 0 ? DARKENING * DARKENING : DARKENING;
    return filtered(unpack_light_pixel(LightPicture(FRAME.opaque_picture).at[index]),
                    vec4(vec3(kept), 1.0));
}

#endif
