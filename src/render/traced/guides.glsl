// What the passes of the ray-traced effects know of each pixel.
#ifndef GUIDES_GLSL
#define GUIDES_GLSL

#include "render/shaders/bytes.glsl"
#include "render/shaders/frame.glsl"
#include "render/shaders/random.glsl"
#include "render/shaders/ray_queue.glsl"
#include "render/shaders/reservoir.glsl"
#include "render/traced/traced_frame.h"

READ_ONLY(TracedRef, TracedFrame traced);
#define TRACED TracedRef(own_arguments).traced

bool is_still() {
    return TRACED.clamp_width == 0.0;
}

uint pixel_count() {
    return FRAME.camera.view.width * FRAME.camera.view.height;
}

bool holds(ivec2 pixel) {
    return is_in_picture(uvec2(pixel));
}

// In the picture whatever the pixel, as the gather_ functions need.
uint clamped_index(ivec2 pixel) {
    return min(pixel_index(uvec2(pixel)), pixel_count() - 1);
}

struct PixelShape {
    float depth; // 0 for nothing.
    vec3 normal;
    float roughness;
};

uvec2 pack_shape(PixelShape shape) {
    ivec4 bytes = round_to_int(vec4(shape.normal * 127.0 + 128.0, shape.roughness * 255.0));
    return uvec2(floatBitsToUint(shape.depth), pack_bytes(bytes));
}

PixelShape load_shape(address shapes, ivec2 pixel) {
    uvec2 words = gather_pair(shapes, clamped_index(pixel));
    vec4 bytes = unpack_bytes(words.y);
    return PixelShape(holds(pixel) ? uintBitsToFloat(words.x) : 0.0,
                      (bytes.xyz - 128.0) * (1.0 / 127.0), bytes.w * (1.0 / 255.0));
}

float support_at(float depth) {
    return (HAS(HAS_ORTHOGRAPHIC_CAMERA) ? 1.0 : depth) / FRAME.camera.view.pixels_per_metre;
}

Site load_site(Guides guides, ivec2 pixel) {
    PixelShape shape = load_shape(guides.shapes, pixel);
    uvec2 owner = gather_pair(guides.owners, clamped_index(pixel));
    return Site(shape.depth > 0.0 ? owner.x : 0, shape.depth, shape.normal, support_at(shape.depth),
                unpackHalf2x16(owner.y));
}

// How fast the depth of a surface with that normal can change across the picture, in pixels'
// widths.
float depth_slope(vec3 normal, uvec2 pixel) {
    return 2.0 / max(abs(dot(normal, unit(pixel_ray(pixel).direction))), 0.03);
}

vec2 traced_point(uint index, uint use) {
    return even_point(TRACED.frame, hash(index) + 0x51000 + use);
}

#endif
