// Adds a jittered frame's samples to the history of a larger picture. An invocation makes two by
// two output pixels, which share one motion, one window of new samples and most of their history
// texels.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "render/shaders/bytes.glsl"
#include "render/temporal/flow.glsl"

layout(constant_id = 2) const int WINDOW = 3; // New samples along each side: 3 or 4.
layout(constant_id = 3) const bool HAS_ALPHA = false;

READ_ONLY(PassRef, UpscalePass pass);

#define PASS PassRef(own_arguments).pass
#define FOR(index, count) [[unroll]] for (int index = 0; index < (count); index++)

// A sample counts for an output pixel within this many pixels of its centre, and most at it.
const float REACH = 0.9;

// The most that the history may weigh, in samples at a pixel's centre.
const float RESTING_WEIGHT = 6.0;
const float MOVING_WEIGHT = 2.0; // Times the scale, since a larger frame brings more samples.
const float SLIDING_WEIGHT = 0.5;
const float REACTIVE_WEIGHT = 0.25;

// A history that weighs less than this is made up to it by stretching the new frame.
const float LEAST_WEIGHT = 0.3;

const float WEIGHT_STEPS = 40.0; // In a byte.

// Colours are mixed as a scaled (level + TOE)^2 times alpha. That is near enough to linear light
// for edges, fills 16 bits, and leaves the darkest levels several steps apart.
const float TOE = 8.0;
const float GAIN = 0.94;

vec4 light_of(uint word) {
    vec3 levels = unpack_bytes(word).xyz + TOE;
    float alpha = HAS_ALPHA ? float(int(word >> 24)) : 255.0;
    return vec4(levels * levels * (alpha * (GAIN / 255.0)), alpha);
}

uint color_of(vec4 light) {
    float alpha = HAS_ALPHA ? light.a : 255.0;
    vec3 levels = sqrt(light.rgb * (255.0 / GAIN / max(alpha, 0.5))) - TOE;
    ivec4 bytes = round_to_int(vec4(clamp(levels, 0.0, 255.0), alpha));
    return pack_bytes(bytes);
}

uvec2 history_at(ivec2 pixel) {
    pixel = clamp(pixel, ivec2(0), ivec2(PASS.width, PASS.height) - 1);
    return gather_pair(PASS.history, uint(pixel.y) * PASS.width + uint(pixel.x));
}

vec4 light_in(uvec2 words) {
    return vec4(ivec4(words.x & 0xFFFF, words.x >> 16, words.y & 0xFFFF, words.y >> 16 & 255));
}

float weight_in(uvec2 words) {
    return float(int(words.y >> 24)) * (1.0 / WEIGHT_STEPS);
}

// Both are from 0 to what their bits hold.
uvec2 history_of(vec4 light, float weight) {
    uvec4 whole = uvec4(round_to_int(light));
    uint rest = (HAS_ALPHA ? whole.a : 255) | uint(round_to_int(weight * WEIGHT_STEPS)) << 8;
    return uvec2(whole.r | whole.g << 16, whole.b | rest << 16);
}

void store(ivec2 pixel, uvec2 history, uint color) {
    if (pixel.x < PASS.width && pixel.y < PASS.height) {
        uint index = uint(pixel.y) * PASS.width + uint(pixel.x);
        store_pair(PASS.next_history, index, history);
        Words(PASS.output_color).at[index] = color;
    }
}

// Keys' cubic, a little sharper than Catmull and Rom's, since the history is resampled every frame.
vec4 cubic_weights(float share) {
    const float SHARPNESS = 0.7;
    float rest = 1.0 - share;
    float dip = SHARPNESS * share * rest;
    float smooth_share = share * share * (3.0 - 2.0 * share);
    return vec4(-dip * rest, 1.0 - smooth_share + dip * share, smooth_share + dip * rest,
                -dip * share);
}

// The block's pixels, in rows.
struct Block {
    vec4 light[4];
    float weight[4];
};

Block recall(ivec2 corner, vec2 motion) {
    Block past;
    ivec2 nearest = round_to_int(motion);
    vec2 off_centre = abs(motion - vec2(nearest));
    if (subgroupAll(max(off_centre.x, off_centre.y) < 0.01)) {
        FOR(i, 4) {
            uvec2 words = history_at(corner + nearest + ivec2(i & 1, i >> 1));
            past.light[i] = light_in(words);
            past.weight[i] = weight_in(words);
        }
        return past;
    }
    uvec3 inner[3]; // The second words of the texels that have no negative weight.
    vec2 whole = floor(motion);
    ivec2 first = corner + round_to_int(whole) - 1;
    vec4 across = cubic_weights(motion.x - whole.x);
    vec4 down = cubic_weights(motion.y - whole.y);
    FOR(i, 4) {
        past.light[i] = vec4(0.0);
    }
    FOR(row, 5) {
        vec4 sums[2] = {vec4(0.0), vec4(0.0)};
        FOR(column, 5) {
            uvec2 words = history_at(first + ivec2(column, row));
            vec4 texel = light_in(words);
            if (row % 4 != 0 && column % 4 != 0) {
                inner[(row + 2) % 3][(column + 2) % 3] = words.y;
            }
            sums[0] = column < 4 ? mad(texel, across[column & 3], sums[0]) : sums[0];
            sums[1] = column > 0 ? mad(texel, across[column - 1 & 3], sums[1]) : sums[1];
        }
        FOR(i, 4) {
            int tap = row - (i >> 1);
            if (tap >= 0 && tap < 4) {
                past.light[i] = mad(sums[i & 1], down[tap & 3], past.light[i]);
            }
        }
    }
    bvec2 is_next = greaterThan(motion - whole, vec2(0.5));
    FOR(i, 4) {
        uvec3 line = is_next.y ? inner[(i >> 1) + 1] : inner[i >> 1];
        uvec2 pair = (i & 1) == 0 ? line.xy : line.yz;
        past.weight[i] = weight_in(uvec2(0, is_next.x ? pair.y : pair.x));
    }
    return past;
}

// What the new frame says of the block.
struct News {
    Block near;        // Weighted sums of the samples within reach.
    vec4 stretched[4]; // The frame, filtered bilinearly.
    vec4 low;
    vec4 high;
};

// The new samples around the block. Those outside the picture repeat its edge.
struct Window {
    vec2 first;
    uint words[4][4];
    bool is_plain; // All are the same.
};

// `centre` is the block's, among the samples.
Window load_window(vec2 centre) {
    Window window;
    window.first = floor(centre + (WINDOW == 3 ? -0.5 : -1.0));
    ivec2 first = round_to_int(window.first);
    ivec2 last = last_pixel_of(PASS.flow);
    uint differences = 0;
    FOR(row, WINDOW) {
        uint start = uint(clamp(first.y + row, 0, last.y)) * PASS.flow.width;
        FOR(pair, 2) {
            int column = first.x + 2 * pair;
            uvec2 words = gather_neighbours(PASS.color, start + uint(clamp(column, 0, last.x)));
            window.words[row][2 * pair] = words.x;
            window.words[row][2 * pair + 1] = column >= 0 && column < last.x ? words.y : words.x;
        }
        FOR(tap, WINDOW) {
            differences |= window.words[row][tap] ^ window.words[0][0];
        }
    }
    window.is_plain = differences == 0;
    return window;
}

News filter_window(Window window, vec2 centre) {
    vec2 half_pixel = 0.5 * PASS.flow.scale;
    // The x of the block's two columns, then the y of its two rows, from the window's first sample.
    vec4 places = (centre - window.first).xxyy + half_pixel.xxyy * vec4(-1.0, 1.0, -1.0, 1.0);
    vec4 near[4];
    vec4 linear[4];
    vec4 near_sums = vec4(0.0);
    FOR(tap, WINDOW) {
        vec4 gaps = abs(places - float(tap));
        near[tap] = max(1.0 - gaps * (1.0 / (REACH * PASS.flow.scale)).xxyy, 0.0);
        linear[tap] = max(1.0 - gaps, 0.0);
        near_sums += near[tap];
    }
    News news;
    news.low = vec4(65535.0);
    news.high = vec4(0.0);
    FOR(i, 4) {
        news.near.light[i] = news.stretched[i] = vec4(0.0);
        news.near.weight[i] = near_sums[i & 1] * near_sums[2 + (i >> 1)];
    }
    FOR(row, WINDOW) {
        vec4 texels[4];
        FOR(tap, WINDOW) {
            texels[tap] = light_of(window.words[row][tap]);
        }
        FOR(side, 2) {
            vec4 near_sum = vec4(0.0);
            vec4 linear_sum = vec4(0.0);
            FOR(tap, WINDOW) {
                near_sum = mad(texels[tap], near[tap][side], near_sum);
                linear_sum = mad(texels[tap], linear[tap][side], linear_sum);
            }
            FOR(level, 2) {
                int i = 2 * level + side;
                news.near.light[i] = mad(near_sum, near[row][2 + level], news.near.light[i]);
                news.stretched[i] = mad(linear_sum, linear[row][2 + level], news.stretched[i]);
            }
        }
        FOR(tap, WINDOW) {
            news.low = min(news.low, texels[tap]);
            news.high = max(news.high, texels[tap]);
        }
    }
    return news;
}

float most_weight(Neighbours around) {
    if (PASS.resets != 0 || PASS.is_at_rest != 0) {
        return PASS.resets != 0 ? 0.0 : RESTING_WEIGHT;
    }
    if (((around.slides ? around.nearest.y : around.flags) & FLOW_UNCOVERED) != 0) {
        return 0.0;
    }
    if ((around.flags & (FLOW_REACTIVE | FLOW_WAS_REACTIVE)) != 0) {
        return (around.flags & FLOW_REACTIVE) != 0 ? REACTIVE_WEIGHT : 0.0;
    }
    // An edge drags along the history of what lies beside it, which a backdrop seldom shows.
    bool drags = around.slides && depth_in(around.farthest) < 0.5 * SKY_DEPTH;
    return drags ? SLIDING_WEIGHT : MOVING_WEIGHT * PASS.flow.scale.y;
}

void main() {
    ivec2 corner = 2 * own_place();
    vec2 centre = among_samples(PASS.flow, vec2(corner) + 1.0);
    bool rests = PASS.is_at_rest != 0;
    Window window = load_window(centre);
    // The clamp would leave nothing of the history, and much of a picture is often plain backdrop.
    if (PASS.resets == 0 && !rests && subgroupAll(window.is_plain)) {
        uvec2 history = history_of(light_of(window.words[0][0]), MOVING_WEIGHT);
        FOR(i, 4) {
            store(corner + ivec2(i & 1, i >> 1), history, window.words[0][0]);
        }
        return;
    }
    // An edge moves with the nearer surface, whose outline it is.
    Neighbours around = flows_around(PASS.flow, centre, 1);
    Block past = recall(corner, rests ? vec2(0.0) : motion_in(around.nearest));
    News news = filter_window(window, centre);
    float most = most_weight(around);
    float contrast = max3(news.high.rgb - news.low.rgb) + 0.01 * max3(news.high.rgb) + 1.0;
    FOR(i, 4) {
        // While anything changes, a history that no new sample bears out is pulled in and doubted.
        vec4 recalled = past.light[i] * vec4(vec3(PASS.exposure_change), 1.0);
        vec4 kept = rests ? recalled : clamp(recalled, news.low, news.high);
        float excess = max3(abs(kept.rgb - recalled.rgb));
        float weight = min(past.weight[i], most) * contrast / (contrast + 4.0 * excess);
        float filling = max(LEAST_WEIGHT - weight, 0.0);
        float total = weight + news.near.weight[i];
        vec4 sum = mad(kept, weight, mad(news.stretched[i], filling, news.near.light[i]));
        vec4 light = min(sum * (1.0 / (total + filling)), vec4(vec3(65535.0), 255.0));
        store(corner + ivec2(i & 1, i >> 1), history_of(light, min(total, RESTING_WEIGHT)),
              color_of(light));
    }
}
