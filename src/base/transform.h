// Rotations, affine transforms and boxes. Positions are doubles, so that a small thing far from the
// origin keeps its shape.
#pragma once

#include "base/vector.h"

// Where a space's three axes and its origin lie in another space.
typedef struct affine {
    vec3 x, y, z;
    dvec3 origin;
} affine;

#define AFFINE_IDENTITY ((affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// Scales, then rotates, then moves. The quaternion (x, y, z, w) need not have unit length.
affine affine_from_parts(const double position[3], const float rotation[4], const float scale[3]);

// The reverse. A mirror comes out as a negative x scale, and shear is lost.
void affine_to_parts(const affine *transform, double position[3], float rotation[4],
                     float scale[3]);

// A turn about +Y, counter-clockwise from above.
static inline affine affine_about_y(double radians) {
    float cosine = (float)cos(radians);
    float sine = (float)sin(radians);
    return (affine){{cosine, 0, -sine}, {0, 1, 0}, {sine, 0, cosine}, {0, 0, 0}};
}

// From a column-major 4x4 matrix, whose last row is ignored.
affine affine_from_matrix(const float matrix[16]);

// `inner` first, then `outer`.
affine affine_multiply(const affine *outer, const affine *inner);

// A transform that flattens space has no inverse, and gives zero axes.
affine affine_inverse(const affine *transform);

// Negative for a mirror.
double affine_determinant(const affine *transform);

static inline dvec3 affine_direction(const affine *transform, dvec3 direction) {
    dvec3 x = dvec3_scale(dvec3_widen(transform->x), direction.x);
    dvec3 y = dvec3_scale(dvec3_widen(transform->y), direction.y);
    dvec3 z = dvec3_scale(dvec3_widen(transform->z), direction.z);
    return dvec3_add(dvec3_add(x, y), z);
}

static inline dvec3 affine_point(const affine *transform, dvec3 point) {
    return dvec3_add(affine_direction(transform, point), transform->origin);
}

static inline bool affine_is_finite(const affine *transform) {
    dvec3 corner = affine_point(transform, (dvec3){1, 1, 1});
    return isfinite(corner.x + corner.y + corner.z);
}

static inline bool affine_equal(const affine *a, const affine *b) {
    return dvec3_equal(a->origin, b->origin) && vec3_equal(a->x, b->x) && vec3_equal(a->y, b->y) &&
           vec3_equal(a->z, b->z);
}

// The rotation that points -Z along `forward` and keeps +Y as near to `up` as it can.
void quaternion_facing(dvec3 forward, dvec3 up, float rotation[4]);

typedef struct box {
    dvec3 low, high;
} box;

#define BOX_EMPTY ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool box_is_empty(box bounds) {
    return !(bounds.low.x <= bounds.high.x);
}

static inline box box_union(box a, box b) {
    return (box){dvec3_min(a.low, b.low), dvec3_max(a.high, b.high)};
}

static inline box box_include(box bounds, dvec3 point) {
    return box_union(bounds, (box){point, point});
}

static inline dvec3 box_centre(box bounds) {
    return dvec3_scale(dvec3_add(bounds.low, bounds.high), 0.5);
}

static inline dvec3 box_half_size(box bounds) {
    return dvec3_scale(dvec3_sub(bounds.high, bounds.low), 0.5);
}

// From -half to half.
static inline box box_about_origin(dvec3 half) {
    return (box){dvec3_scale(half, -1), half};
}

// Larger by that much on every side.
static inline box box_widen(box bounds, double margin) {
    dvec3 each = {margin, margin, margin};
    return (box){dvec3_sub(bounds.low, each), dvec3_add(bounds.high, each)};
}

// 0 for a point inside.
static inline double box_distance(box bounds, dvec3 point) {
    return dvec3_length(dvec3_sub(point, dvec3_min(dvec3_max(point, bounds.low), bounds.high)));
}

// Corners 0 to 7.
static inline dvec3 box_corner(box bounds, int corner) {
    return (dvec3){corner & 1 ? bounds.high.x : bounds.low.x,
                   corner & 2 ? bounds.high.y : bounds.low.y,
                   corner & 4 ? bounds.high.z : bounds.low.z};
}

// The box around a transformed box.
box box_transform(box bounds, const affine *transform);

// Gets one of several boxes that hold something, with its transform into that thing's space; NULL
// if it is in that space.
typedef void box_visitor(void *context, box bounds, const affine *transform);
