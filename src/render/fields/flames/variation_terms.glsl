// The plane as complex numbers, and the variations that take more than a line.
#ifndef VARIATION_TERMS_GLSL
#define VARIATION_TERMS_GLSL

const float TINY = 1e-10;
const float TAU = 2.0 * PI;
const float HALF_PI = 0.5 * PI;
const vec2 ONE = vec2(1.0, 0.0);

vec2 turn(float radians) {
    return vec2(cos(radians), sin(radians));
}

float angle(vec2 p) {
    return atan(p.y, p.x);
}

// The older variations measure angles from the y axis.
float bearing(vec2 p) {
    return atan(p.x, p.y);
}

vec2 conjugate(vec2 p) {
    return vec2(p.x, -p.y);
}

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 over(vec2 a, vec2 b) {
    return times(a, conjugate(b)) * (1.0 / dot(b, b));
}

vec2 exponential(vec2 p) {
    return exp(p.x) * turn(p.y);
}

vec2 logarithm(vec2 p) {
    return vec2(0.5 * log(dot(p, p)), angle(p));
}

vec2 sine(vec2 p) {
    return vec2(sin(p.x) * cosh(p.y), cos(p.x) * sinh(p.y));
}

vec2 cosine(vec2 p) {
    return vec2(cos(p.x) * cosh(p.y), -sin(p.x) * sinh(p.y));
}

vec2 tangent(vec2 p) {
    p = 2.0 * vec2(p.x, clamp(p.y, -20.0, 20.0));
    return vec2(sin(p.x), sinh(p.y)) / (cos(p.x) + cosh(p.y));
}

// As C's fmod: it has the sign of the value.
#define remainder(value, divisor) ((value) - (divisor) * trunc((value) / (divisor)))

vec2 signs(vec2 p) {
    return 2.0 * step(0.0, p) - 1.0;
}

vec2 sum_and_difference(vec2 p) {
    return vec2(p.x + p.y, p.x - p.y);
}

vec2 any_direction() {
    return turn(TAU * random());
}

// Nearly a Gaussian.
float bell() {
    return random() + random() + random() + random() - 2.0;
}

vec2 ex(float theta, float r) {
    vec2 waves = vec2(sin(theta + r), cos(theta - r));
    return sum_and_difference(waves * waves * waves);
}

vec2 bent(vec2 p, vec2 factors) {
    return mix(p, p * factors, lessThan(p, vec2(0.0)));
}

float rings(float r, float root) {
    float width = root * root + TINY;
    return remainder(r + width, 2.0 * width) - width + r * (1.0 - width);
}

float fan(float theta, vec2 shape) {
    float width = PI * (shape.x * shape.x + TINY);
    return theta + (remainder(theta + shape.y, width) > 0.5 * width ? -0.5 : 0.5) * width;
}

// `shape` is the power and the distance.
vec2 julia_root(vec2 p, vec2 shape, bool mirrors) {
    float branch = floor(abs(shape.x) * random());
    float phi = mirrors && fract(0.5 * branch) != 0.0 ? -angle(p) : angle(p);
    return pow(dot(p, p), 0.5 * shape.y / shape.x) * turn((phi + TAU * branch) / shape.x);
}

vec2 radial_blur(vec2 p, vec2 zoom_and_spin) {
    return times(p, turn(zoom_and_spin.y)) + (zoom_and_spin.x - 1.0) * p;
}

// `shape` is the sides, the power, the circle and the corners.
vec2 ngon(vec2 p, vec4 shape) {
    float side = TAU / shape.x;
    float phi = mod(angle(p), side);
    phi -= phi > 0.5 * side ? side : 0.0;
    return (shape.w * (1.0 / (cos(phi) + TINY) - 1.0) + shape.z) /
           (pow(dot(p, p), 0.5 * shape.y) + TINY) * p;
}

vec2 arch(vec2 direction) {
    return direction.y * vec2(1.0, direction.y / direction.x);
}

vec2 twintrian(vec2 direction) {
    float height = max(0.43429448 * log(direction.y * direction.y) + direction.x, -30.0);
    return vec2(height, height - PI * direction.y);
}

// `shape` is the rotation and the twist.
vec2 disc2(vec2 p, vec2 shape) {
    float excess = 1.0 + shape.y - clamp(shape.y, -TAU, TAU);
    return turn(PI * shape.x * (p.x + p.y)).yx + (turn(shape.y) - ONE) * excess;
}

// `a` is the randomness, m, n1 and n2, and `b` is n3 and the holes.
float super_shape(vec2 p, vec4 a, vec2 b) {
    vec2 powers = pow(abs(turn(0.25 * (a.y * angle(p) + PI))) + TINY, vec2(a.w, b.x));
    return (mix(length(p), random(), a.x) - b.y) * pow(powers.x + powers.y, -1.0 / a.z);
}

vec2 bipolar(vec2 p, float shift) {
    float squared = dot(p, p);
    float y = 0.5 * atan(2.0 * p.y, squared - 1.0) - HALF_PI * shift;
    return vec2(0.25 * log((squared + 1.0 + 2.0 * p.x) / (squared + 1.0 - 2.0 * p.x)),
                mod(y + HALF_PI, PI) - HALF_PI);
}

vec2 boarders(vec2 p) {
    vec2 offset = p - roundEven(p);
    float outward = random() < 0.75 ? 0.25 / max(abs(offset.x), abs(offset.y)) : 0.0;
    return roundEven(p) + (0.5 + outward) * offset;
}

// Interleaves the squares of a grid from the four quadrants.
vec2 cell(vec2 p, float size) {
    vec2 square = floor(p / size);
    return p + (abs(2.0 * square + 0.5) - 0.5 - square) * size;
}

// The longer semi-axis of the ellipse through the point, whose foci are at -1 and 1.
float semi_axis(vec2 p) {
    return max(0.5 * (distance(p, ONE) + distance(p, -ONE)), 1.0);
}

vec2 edisc(vec2 p) {
    float axis = semi_axis(p);
    vec2 direction = turn(log(axis + sqrt(axis - 1.0)));
    float across = -acos(clamp(p.x / axis, -1.0, 1.0));
    return vec2(cosh(across), p.y > 0.0 ? -sinh(across) : sinh(across)) * direction;
}

vec2 elliptic(vec2 p) {
    float axis = semi_axis(p);
    float share = p.x / axis;
    return vec2(atan(share, sqrt(max(1.0 - share * share, 0.0))),
                (p.y > 0.0 ? 1.0 : -1.0) * log(axis + sqrt(axis - 1.0)));
}

// `shape` is the spin, the space and the twist.
vec2 lazy_susan(vec2 p, float w, vec3 shape, vec2 centre) {
    p -= centre;
    float r = length(p);
    return centre +
           w * (r < w ? times(p, turn(shape.x + shape.z * (w - r))) : (1.0 + shape.y / r) * p);
}

// `shape` is the space and the warp.
vec2 stripes(vec2 p, vec2 shape) {
    float offset = p.x - floor(p.x + 0.5);
    return p + offset * vec2(-shape.x, offset * shape.y);
}

float wedge(float phi, float opening, float count) {
    return phi * (1.0 - opening * count / TAU) + opening * floor((count * phi + PI) / TAU);
}

#endif
