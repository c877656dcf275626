// A signal's pair of values at one pixel; see traced_frame.h.
#ifndef SIGNAL_GLSL
#define SIGNAL_GLSL

#include "render/shaders/light_pixel.glsl"
#include "render/shaders/words.glsl"

// `index` must be in the picture in all lanes.
mat2x4 load_signal(address signal, uint index) {
    return mat2x4(unpack_light(gather_pair(signal, 2 * index)),
                  unpack_light(gather_pair(signal, 2 * index + 1)));
}

void store_signal(address signal, uint index, mat2x4 pair) {
    store_pair(signal, 2 * index, pack_light(pair[0]));
    store_pair(signal, 2 * index + 1, pack_light(pair[1]));
}

// The share of each colour that arrives. The ratio of two estimates from the same samples is exact
// in full light and in full shadow. Heitz et al., "Combining Analytic Direct Illumination and
// Stochastic Shadows" (2018).
vec3 arriving_share(mat2x4 shadows) {
    const float FAINT = 1e-6;
    float whole =
        (dot(shadows[0].rgb, vec3(1.0)) + FAINT) / (dot(shadows[1].rgb, vec3(1.0)) + FAINT);
    return min((shadows[0].rgb + FAINT * whole) / (shadows[1].rgb + FAINT), 1.0);
}

// What the denoiser tells noise from edges by, for each of the pair.
vec2 signal_levels(mat2x4 pair, bool is_shadows) {
    const vec4 MEAN = vec4(vec3(1.0 / 3.0), 1.0);
    vec2 levels = vec2(dot(pair[0], MEAN), dot(pair[1], MEAN));
    return is_shadows ? vec2((levels.x + 1e-6) / (levels.y + 1e-6)) : levels;
}

#endif
