// Reading ambient occlusion and the light that it gathers. Its texel at x, y belongs to the pixel
// at 2x, 2y. Light is exposed, and normals are in the camera's axes: x right, y down and z ahead.
#ifndef OCCLUSION_GLSL
#define OCCLUSION_GLSL

#include "portable/post.h"
#include "portable/rounding.h"
#include "render/shaders/words.glsl"

// What nearby geometry does to the light from the surroundings. Both are weighted by the cosine.
struct Openness {
    float visibility; // The share that is left in view.
    vec3 bounced;     // What the rest sends in its place, as the radiance of a white matte surface.
    // Only rays find these.
    vec3 lit;       // The share of the light of suns and lamps that arrives.
    vec4 reflected; // The light of what the glossy lobe meets, and the share that meets nothing.
};

#define OPEN_BY(visibility, bounced)                                                               \
    Openness(visibility, bounced, vec3(1.0), vec4(0.0, 0.0, 0.0, 1.0))
const Openness IN_THE_OPEN = OPEN_BY(1.0, vec3(0.0));

// More would turn a highlight or a small lamp into speckles on its neighbours.
const float BRIGHTEST_BOUNCE = 16.0;
// How bright a side that the picture does not show is taken to be, beside the side that it shows.
const float UNSEEN_BRIGHTNESS = 0.4;

// Ten bits for each of three values from 0 to 1.
uint pack_thirds(vec3 values) {
    ivec3 steps = round_to_int(clamp(values, 0.0, 1.0) * 1023.0);
    return uint(steps.x | steps.y << 10 | steps.z << 20);
}

vec3 unpack_thirds(uint word) {
    return vec3(ivec3(word, word >> 10, word >> 20) & 1023) * (1.0 / 1023.0);
}

uint pack_bounce(vec3 light) {
    return pack_thirds(sqrt(light * (1.0 / BRIGHTEST_BOUNCE)));
}

vec3 unpack_bounce(uint word) {
    vec3 root = unpack_thirds(word);
    return root * root * BRIGHTEST_BOUNCE;
}

// A texel is its depth in metres, as a float whose lowest byte holds the visibility, then its
// light.
uint64_t occlusion_texel(float depth, Openness openness) {
    uint visibility = uint(round_to_int(clamp(openness.visibility, 0.0, 1.0) * 255.0));
    return packUint2x32(
        uvec2((floatBitsToUint(depth) & ~255u) | visibility, pack_bounce(openness.bounced)));
}

// Very far where the picture shows nothing.
float texel_depth(uvec2 texel) {
    return uintBitsToFloat(texel.x & ~255u);
}

// The bounced light, then the visibility.
vec4 texel_values(Occlusion occlusion, uvec2 texel) {
    return vec4(occlusion.lit_before != 0 ? unpack_bounce(texel.y) : vec3(0.0),
                float(int(texel.x & 255)) * (1.0 / 255.0));
}

uint texel_under(Occlusion occlusion, uvec2 pixel) {
    return (pixel.y >> 1) * occlusion.stride + (pixel.x >> 1);
}

// Shading calls this for every pixel, with no light where it shows nothing.
void keep_lit(Occlusion occlusion, uvec2 pixel, vec3 light, vec3 normal) {
    if (occlusion.lit != 0 && ((pixel.x | pixel.y) & 1) == 0) {
        store_pair(occlusion.lit, texel_under(occlusion, pixel),
                   uvec2(pack_bounce(light), pack_thirds(0.5 * normal + 0.5)));
    }
}

// What a ray along a unit direction finds on the thing at a texel. `lit_before` must not be 0.
vec3 light_found(Occlusion occlusion, uint texel, vec3 direction) {
    uvec2 words = load_pair(occlusion.lit_before, texel);
    float facing = dot(1.0 - 2.0 * unpack_thirds(words.y), direction);
    return unpack_bounce(words.x) *
           mix(UNSEEN_BRIGHTNESS, 1.0, clamp(0.5 + 4.0 * facing, 0.0, 1.0));
}

// For an opaque pixel, where `depth` is its distance along the view axis in metres. Call it only
// where `occlusion.texels` is not 0.
Openness openness_at(Occlusion occlusion, uvec2 pixel, float depth) {
    uint top = texel_under(occlusion, pixel);
    uint bottom = top + occlusion.stride;
    uvec2 texels[4] = {load_pair(occlusion.texels, top), load_pair(occlusion.texels, top + 1),
                       load_pair(occlusion.texels, bottom),
                       load_pair(occlusion.texels, bottom + 1)};
    vec4 depths = vec4(texel_depth(texels[0]), texel_depth(texels[1]), texel_depth(texels[2]),
                       texel_depth(texels[3]));

    // Far texels keep a little weight, for a pixel whose nearest ones lie on another surface.
    vec2 far = vec2(ivec2(pixel & 1)) * 0.48 + 0.02;
    vec4 weights = vec2(1.0 - far.x, far.x).xyxy * vec2(1.0 - far.y, far.y).xxyy;
    float tolerance = 4.0 * (occlusion.pixel_size + occlusion.pixel_growth * depth);
    vec4 gaps = min(abs(depths - depth) * (1.0 / tolerance), 1e4);
    weights /= 1.0 + gaps * gaps;

    // A sliver that no texel lies on is left open.
    const float OPEN = 1e-3;
    vec4 sum = mat4(texel_values(occlusion, texels[0]), texel_values(occlusion, texels[1]),
                    texel_values(occlusion, texels[2]), texel_values(occlusion, texels[3])) *
               weights;
    float scale = 1.0 / (dot(weights, vec4(1.0)) + OPEN);
    return OPEN_BY((sum.a + OPEN) * scale, sum.rgb * scale);
}

#endif
