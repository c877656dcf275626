// Adds a frame's raw signal to its history, and estimates the noise that is left. Schied et al.,
// "Spatiotemporal Variance-Guided Filtering" (2017).
#version 460
#extension GL_GOOGLE_include_directive : require

#include "render/traced/guides.glsl"
#include "render/traced/signal.glsl"

layout(constant_id = 2) const bool IS_SHADOWS = false;

const float LONGEST_HISTORY = 24.0; // In frames.

Signal own_signal() {
    if (IS_SHADOWS) { // glslang 12 miscompiles ?: between structs in memory.
        return TRACED.shadows;
    }
    return TRACED.bounces;
}

struct Neighbourhood {
    mat2x4 mean;
    mat2x4 deviation;
    vec2 level;
    vec2 variance;
};

// Thirteen pixels of the five by five, as far as they lie on the same surface.
Neighbourhood look_around(ivec2 pixel, Site site, float slope) {
    mat2x4 sum = mat2x4(0.0);
    mat2x4 squares = mat2x4(0.0);
    vec4 levels = vec4(0.0);
    float count = 0.0;
    for (int y = -2; y <= 2; y++) {
        for (int x = -2 + (y & 1); x <= 2; x += 2) {
            float depth = load_shape(TRACED.guides.shapes, pixel + ivec2(x, y)).depth;
            float weight =
                depth > 0.0 && abs(depth - site.depth) < 3.0 * slope * site.support ? 1.0 : 0.0;
            mat2x4 value =
                load_signal(own_signal().raw, clamped_index(pixel + ivec2(x, y))) * weight;
            vec2 level = signal_levels(value, IS_SHADOWS) * weight;
            sum += value;
            squares += matrixCompMult(value, value);
            levels += vec4(level, level * level);
            count += weight;
        }
    }
    Neighbourhood near;
    near.mean = sum / count;
    squares = squares / count - matrixCompMult(near.mean, near.mean);
    near.deviation = mat2x4(sqrt(max(squares[0], 0.0)), sqrt(max(squares[1], 0.0)));
    near.level = levels.xy / count;
    near.variance = max(levels.zw / count - near.level * near.level, 0.0);
    return near;
}

struct History {
    mat2x4 mean;
    float age;
    uint rejection;
};

// From the four pixels around where the surface was, leaving out those that showed another.
History recall(ivec2 pixel, Site site, float slope) {
    History history = History(mat2x4(0.0), 0.0, NO_HISTORY);
    if (TRACED.earlier_guides.shapes == 0) {
        return history;
    }
    site.depth = load_vec4(TRACED.guides.origins, pixel_index(pixel)).w;
    vec2 place = vec2(pixel) - site.motion;
    vec2 far = place - floor(place);
    float total = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 step = ivec2(i & 1, i >> 1);
        ivec2 tap = round_to_int(floor(place)) + step;
        uint reason = rejection(site, load_site(TRACED.earlier_guides, tap), 1.5, slope);
        vec2 shares = mix(1.0 - far, far, vec2(step));
        float weight = reason == ACCEPTED ? shares.x * shares.y : 0.0;
        history.rejection = shares.x >= 0.5 && shares.y >= 0.5 ? reason : history.rejection;
        mat2x4 mean = load_signal(own_signal().history, clamped_index(tap));
        if (weight > 0.0) {
            history.mean += mean * weight;
            history.age +=
                float(int(Words(own_signal().ages).at[clamped_index(tap)] & 0xFFFF)) * weight;
            total += weight;
        }
    }
    return total > 0.05 ? History(history.mean / total, history.age / total, ACCEPTED)
                        : History(mat2x4(0.0), 0.0, max(history.rejection, NO_HISTORY));
}

// History that is unlike all that is now near is of something that has moved away.
mat2x4 clamped(mat2x4 mean, Neighbourhood near) {
    float width = TRACED.clamp_width;
    if (!IS_SHADOWS) {
        mat2x4 low = near.mean - near.deviation * width;
        mat2x4 high = near.mean + near.deviation * width;
        return mat2x4(clamp(mean[0], low[0], high[0]), clamp(mean[1], low[1], high[1]));
    }
    float share = signal_levels(mean, true).x;
    float slack = width * sqrt(near.variance.x);
    float wanted = clamp(share, near.level.x - slack, near.level.x + slack);
    mean[0] = wanted > share ? mix(mean[0], mean[1], (wanted - share) / (1.0 - share))
                             : mean[0] * (wanted / share);
    return mean;
}

void main() {
    uvec2 pixel = own_pixel();
    Site site = load_site(TRACED.guides, ivec2(pixel));
    if (site.id == 0) {
        return;
    }
    uint index = pixel_index(pixel);
    float slope = depth_slope(site.normal, pixel);
    Neighbourhood near = look_around(ivec2(pixel), site, slope);
    History history = recall(ivec2(pixel), site, slope);
    float age = min(history.age + 1.0, is_still() ? 65535.0 : LONGEST_HISTORY);
    mat2x4 mean = is_still() ? history.mean : clamped(history.mean, near);
    mean += (load_signal(own_signal().raw, clamped_index(ivec2(pixel))) - mean) / age;
    store_signal(own_signal().next_history, index, mean);
    Words(own_signal().next_ages).at[index] = round_to_int(age) | history.rejection << 16;
    Words(TRACED.variances).at[index] = pack_light(vec4(near.variance / age, 0.0, 0.0)).x;
}
