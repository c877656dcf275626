// Makes a light picture from eight floats for each pixel, as the shading pass would.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/shaders/light_pixel.glsl"

layout(local_size_x = 64) in;

BUFFER(Pixels, LightPixel, 4);

layout(push_constant, scalar) uniform Arguments {
    address pixels;
    address picture;
};

void main() {
    uint index = gl_GlobalInvocationID.x;
    LightPicture(picture).at[index] = pack_light_pixel(Pixels(pixels).at[index]);
}
