// The variations, by their numbers in dio_variation_kind. Each gives its whole term, weight and
// all, since some use the weight as a parameter. Only those that the flame uses are compiled.
#ifndef VARIATIONS_GLSL
#define VARIATIONS_GLSL

#include "render/fields/flames/variation_terms.glsl"

const uint PRE_BLUR = 67;

// glslang writes unsound code for || between such constants.
#define IN_WORD(kind, word) (KINDS_##word & (kind / 32 == word ? 1u << kind % 32 : 0u))
#define IS_USED(kind)                                                                              \
    ((IN_WORD(kind, 0) | IN_WORD(kind, 1) | IN_WORD(kind, 2) | IN_WORD(kind, 3)) != 0)

// The row of its weight.
uint variation_row(uint kind) {
    uvec4 below = uvec4(0);
    [[unroll]] for (uint word = 0; word < 4; word++) {
        below[word] = word < kind / 32 ? ~0u : word == kind / 32 ? (1u << kind % 32) - 1 : 0;
    }
    ivec4 counts = bitCount(uvec4(KINDS_0, KINDS_1, KINDS_2, KINDS_3) & below);
    return FUNCTION_VARIATIONS + VARIATION_WORDS * (counts.x + counts.y + counts.z + counts.w);
}

vec4 four_of(Function function, uint row) {
    return vec4(pair_of(function, row), pair_of(function, row + 2));
}

// In a term `p` is the point, `w` the weight, and `a` and then `b` the parameters.
#define ADD_TERM(sum, kind, term)                                                                  \
    if (IS_USED(kind)) {                                                                           \
        uint row = variation_row(kind);                                                            \
        float w = word_of(function, row);                                                          \
        vec4 a = four_of(function, row + 1);                                                       \
        vec4 b = four_of(function, row + 5);                                                       \
        if (w != 0.0) {                                                                            \
            sum += term;                                                                           \
        }                                                                                          \
    }
#define TERM(kind, term) ADD_TERM(sum, kind, term)

// Some terms also read the function's first map.
vec2 vary(Function function, vec2 p, mat3x2 map) {
    ADD_TERM(p, PRE_BLUR, w * bell() * any_direction())
    float squared = dot(p, p);
    float r = sqrt(squared);
    vec2 sum = vec2(0.0);
    // clang-format off
    TERM(0, w * p)
    TERM(1, w * sin(p))
    TERM(2, w / (squared + TINY) * p)
    TERM(3, w * times(p, vec2(sin(squared), cos(squared))))
    TERM(4, w / (r + TINY) * times(p, p))
    TERM(5, w * vec2(bearing(p) / PI, r - 1.0))
    TERM(6, w * r * vec2(sin(bearing(p) + r), cos(bearing(p) - r)))
    TERM(7, w * r * conjugate(turn(bearing(p) * r).yx))
    TERM(8, w * bearing(p) / PI * turn(PI * r).yx)
    TERM(9, w / (r + TINY) * (p.yx / r + conjugate(turn(r).yx)))
    TERM(10, w * vec2(p.x / (squared + TINY), p.y))
    TERM(11, w / r * p * turn(r))
    TERM(12, w * r * ex(bearing(p), r))
    TERM(13, w * sqrt(r) * turn(0.5 * bearing(p) + PI * floor(2.0 * random())))
    TERM(14, w * bent(p, vec2(2.0, 0.5)))
    TERM(15, w * (p + map[1] * sin(p.yx / (map[2] * map[2] + TINY))))
    TERM(16, 2.0 * w / (r + 1.0) * p.yx)
    TERM(17, w * (p + map[2] * sin(tan(3.0 * p.yx))))
    TERM(18, w * exp(p.x - 1.0) * turn(PI * p.y))
    TERM(19, w * pow(r, p.x / r) / r * p.yx)
    TERM(20, w * cosine(vec2(PI * p.x, p.y)))
    TERM(21, w * rings(r, map[2].x) / r * p.yx)
    TERM(22, w * r * turn(fan(bearing(p), map[2])))
    TERM(23, w * mix(a.x, a.y, 0.5 + 0.5 * sin(a.z * bearing(p))) * p)
    TERM(24, w * (sin(a.xz * p.yx) - cos(a.yw * p)))
    TERM(25, w * r * turn(fan(bearing(p), a.xy)).yx)
    TERM(26, w * rings(r, a.x) / r * p)
    TERM(27, 2.0 * w / (r + 1.0) * p)
    TERM(28, w / (0.25 * squared + 1.0) * p)
    TERM(29, w * vec2(sin(p.x), p.y))
    TERM(30, w * a.y / (a.y - p.y * sin(HALF_PI * a.x)) * p * vec2(1.0, cos(HALF_PI * a.x)))
    TERM(31, w * random() * p * any_direction())
    TERM(32, w * julia_root(p, a.xy, false))
    TERM(33, w * julia_root(p, a.xy, true))
    TERM(34, w * random() * any_direction())
    TERM(35, w * bell() * any_direction())
    TERM(36, radial_blur(p, w * bell() * turn(HALF_PI * a.x)))
    TERM(37, w * random() * turn(a.y + TAU * (floor(random() * a.x + 0.5) + random() * a.z) / a.x))
    TERM(38, w * ngon(p, a))
    TERM(39, w * over(p, ONE + a.x * p + a.y * times(p, p)))
    TERM(40, w * mix((2.0 * floor(p / a.xy) + 1.0) * a.xy - p, p, equal(a.xy, vec2(0.0))))
    TERM(41, w * arch(turn(random() * w * PI)))
    TERM(42, w * vec2(sin(p.x), sin(p.y)) / cos(p.y))
    TERM(43, w * (vec2(random(), random()) - 0.5))
    TERM(44, w * w * tan(w * random() * PI) / (squared + TINY) * vec2(cos(p.x), sin(p.y)))
    TERM(45, w * p.x * sum_and_difference(turn(random() * w * r)))
    TERM(46, w * vec2(p.x, 1.0 / cos(w * r) - sign(cos(w * r))))
    TERM(47, w * p.x * twintrian(turn(random() * w * r)))
    TERM(48, w / (abs(p.x * p.x - p.y * p.y) + 1e-5) * p)
    TERM(49, w * bearing(p) / PI * disc2(p, a.xy))
    TERM(50, w * super_shape(p, a, b.xy) / r * p)
    TERM(51, w * (random() - a.y) * cos(a.x * angle(p)) / r * p)
    TERM(52, w * (random() - a.y) * a.x / (r + a.x * p.x) * p)
    TERM(53, w * a.xy * vec2(sin(r) * sin(r) * random(), cos(r) * random()))
    TERM(54, w * bent(p, a.xy))
    TERM(55, w / HALF_PI * bipolar(p, a.x))
    TERM(56, w * boarders(p))
    TERM(57, w * 1.30294 * sqrt(abs(p.x * p.y) / (TINY + squared + 3.0 * p.y * p.y)) * vec2(p.x, 2.0 * p.y))
    TERM(58, w * conjugate(cell(p, a.x)))
    TERM(59, w * exponential(times(logarithm(p), a.xy / a.z) + vec2(0.0, TAU / a.z * floor(a.z * random()))))
    TERM(60, w * (p + a.xy * exp(-p.yx * p.yx / max(a.zw * a.zw, 1e-20))))
    TERM(61, w / 11.570346 * edisc(p))
    TERM(62, w / HALF_PI * elliptic(p))
    TERM(63, w * exponential(times(logarithm(p), 0.5 * (ONE + turn(a.x)))))
    TERM(64, w * vec2(sinh(p.x), sin(p.y)) / (cosh(p.x) - cos(p.y)))
    TERM(65, lazy_susan(p, w, a.xyz, vec2(a.w, -b.x)))
    TERM(66, w * (squared < w * w ? sqrt(w * w / squared - 1.0) : 1.0) * p)
    TERM(68, w * mix(p, sign(p) * (remainder(abs(p) + a.xy, 2.0 * a.xy) - a.xy), greaterThan(abs(p), a.xy)))
    TERM(69, w * (abs(p.y) <= a.z * exp(-abs(p.x) * a.w) * cos(TAU * a.y * p.x) + a.x ? conjugate(p) : p))
    TERM(70, w / PI * vec2(bearing(p), log(r)))
    TERM(71, w * (p + a.xy * sin(tan(a.z * p.yx))))
    TERM(72, p / (r * (squared + 1.0 / (w + TINY))))
    TERM(73, w * (signs(p) * sqrt(p * p + a.xz * a.xz) - p * a.yw))
    TERM(74, w * p * signs(cos(PI * p * a.xy)).yx)
    TERM(75, w * (p + signs(p) * a.xy))
    TERM(76, w * stripes(p, a.xy))
    TERM(77, w * (r + a.y) * turn(wedge(angle(p) + a.w * r, a.x, a.z)))
    TERM(78, w * pow(r, a.w / a.z) * turn(wedge((angle(p) + TAU * floor(abs(a.z) * random())) / a.z, a.x, a.y)))
    TERM(79, w * (1.0 / (r + TINY) + a.y) * turn(wedge(angle(p) + a.w / (r + TINY), a.x, a.z)))
    TERM(80, w * times(p, turn((r < w ? a.x : a.y) / (w - r))))
    TERM(81, w * (p + a.yw * sin(p.yx * a.xz)))
    TERM(82, w * exponential(p))
    TERM(83, w * logarithm(p))
    TERM(84, w * sine(p))
    TERM(85, w * cosine(p))
    TERM(86, w * tangent(p))
    TERM(87, w * over(ONE, cosine(p)))
    TERM(88, w * over(ONE, sine(p)))
    TERM(89, w * over(ONE, tangent(p)))
    TERM(90, w * sine(p.yx).yx)
    TERM(91, w * conjugate(cosine(p.yx)))
    TERM(92, w * tangent(p.yx).yx)
    TERM(93, w * over(ONE, conjugate(cosine(p.yx))))
    TERM(94, w * over(ONE, sine(p.yx).yx))
    TERM(95, w * conjugate(over(ONE, tangent(p.yx).yx)))
    TERM(96, w * (p + vec2(a.x, 1.0) * a.y * (0.5 * a.w + abs(p)) * sin(a.z * p.yx)))
    TERM(97, w * (2.0 + a.x) * exponential(0.5 * vec2(1.0, -1.0) * (logarithm(p + w * ONE) - logarithm(p - w * ONE))))
    TERM(98, w * over(times(a.xy, p) + a.zw, times(b.xy, p) + b.zw))
    // clang-format on
    return sum;
}

#endif
