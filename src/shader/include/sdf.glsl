// #include <sdf>: distances to shapes that lie around the origin, and ways to combine them.
#ifndef INCLUDED_SDF
#define INCLUDED_SDF

float sdfSphere(vec3 point, float radius) {
    return length(point) - radius;
}

float sdfBox(vec3 point, vec3 halfSize) {
    vec3 beyond = abs(point) - halfSize;
    float inside = min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
    return inside + length(max(beyond, 0.0));
}

float sdfRoundedBox(vec3 point, vec3 halfSize, float radius) {
    return sdfBox(point, halfSize - radius) - radius;
}

// These two stand along y.
float sdfTorus(vec3 point, float ringRadius, float tubeRadius) {
    return length(vec2(length(point.xz) - ringRadius, point.y)) - tubeRadius;
}

float sdfCylinder(vec3 point, float radius, float halfHeight) {
    return sdfBox(vec3(length(point.xz), point.y, 0.0), vec3(radius, halfHeight, 1e30));
}

float sdfCapsule(vec3 point, vec3 start, vec3 end, float radius) {
    vec3 axis = end - start;
    float along = clamp(dot(point - start, axis) / max(dot(axis, axis), 1e-30), 0.0, 1.0);
    return distance(point, start + axis * along) - radius;
}

// `width` is how far apart the two distances may be and still blend.
float sdfSmoothUnion(float one, float other, float width) {
    float overlap = max(width - abs(one - other), 0.0);
    return min(one, other) - overlap * overlap / max(4.0 * width, 1e-30);
}

float sdfSmoothIntersection(float one, float other, float width) {
    return -sdfSmoothUnion(-one, -other, width);
}

float sdfSmoothDifference(float kept, float removed, float width) {
    return sdfSmoothIntersection(kept, -removed, width);
}

float sdfShell(float gap, float thickness) {
    return abs(gap) - 0.5 * thickness;
}

// These change the point. Turning is counter-clockwise, in radians.
vec3 sdfRepeat(vec3 point, vec3 period) {
    return point - period * floor(point / period + 0.5);
}

vec2 sdfTurn(vec2 point, float angle) {
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}

#endif
