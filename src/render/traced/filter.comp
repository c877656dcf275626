// One pass of the a-trous filter: three by three taps, ever farther apart, that stop at edges of
// the geometry and at steps in the signal that are larger than its noise.
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/traced/guides.glsl"
#include "render/traced/signal.glsl"

layout(constant_id = 2) const bool IS_SHADOWS = false;

READ_ONLY(StepRef, FilterStep pass);
#define PASS StepRef(own_arguments).pass

// How many standard deviations a neighbour may differ by and keep half its weight.
const float TOLERANCE = 4.0;

vec2 load_variance(ivec2 pixel) {
    return unpackHalf2x16(gather_neighbours(PASS.from_variances, clamped_index(pixel)).x);
}

void main() {
    ivec2 pixel = ivec2(own_pixel());
    PixelShape own = load_shape(PASS.shapes, pixel);
    if (own.depth == 0.0) {
        return;
    }
    mat2x4 sum = load_signal(PASS.from, clamped_index(pixel));
    vec2 level = signal_levels(sum, IS_SHADOWS);
    vec2 variance = load_variance(pixel);
    vec2 sharpness = 1.0 / (TOLERANCE * TOLERANCE * variance + 1e-6);
    float reach = float(PASS.stride);
    float depth_step = 1.5 * reach * support_at(own.depth) * depth_slope(own.normal, pixel);
    // A mirror's picture is no blurrier than its lobe.
    float gloss = IS_SHADOWS ? 1.0 : saturate(40.0 * square(own.roughness) / reach);
    vec2 total = vec2(1.0);
    bool is_noisy = max(variance.x, variance.y) > 1e-5;
    for (int i = 0; i < 8 && subgroupAny(is_noisy); i++) {
        int place = i + (i >> 2);
        ivec2 step = ivec2(place % 3 - 1, place / 3 - 1);
        ivec2 tap = pixel + step * PASS.stride;
        PixelShape other = load_shape(PASS.shapes, tap);
        mat2x4 value = load_signal(PASS.from, clamped_index(tap));
        vec2 other_variance = load_variance(tap);
        float facing =
            square(square(square(square(saturate(dot(own.normal, other.normal) + 0.01)))));
        float shape = (step.x * step.y == 0 ? 0.5 : 0.25) * facing *
                      saturate(2.0 - 2.0 * abs(other.depth - own.depth) / depth_step);
        if (is_noisy && other.depth > 0.0 && shape > 0.0) {
            vec2 gap = signal_levels(value, IS_SHADOWS) - level;
            vec2 weight = shape * vec2(1.0, gloss) / (1.0 + gap * gap * sharpness);
            sum += mat2x4(value[0] * weight.x, value[1] * weight.y);
            variance += other_variance * weight * weight;
            total += weight;
        }
    }
    uint index = pixel_index(pixel);
    store_signal(PASS.to, index, mat2x4(sum[0] / total.x, sum[1] / total.y));
    Words(PASS.to_variances).at[index] = packHalf2x16(variance / (total * total));
}
