#include "base/transform.h"

affine affine_from_parts(const double position[3], const float rotation[4], const float scale[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double norm = x * x + y * y + z * z + w * w;
    double s = norm > 0 ? 2 / norm : 0;
    dvec3 axis_x = {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)};
    dvec3 axis_y = {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)};
    dvec3 axis_z = {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)};
    return (affine){
        .x = vec3_narrow(dvec3_scale(axis_x, scale[0])),
        .y = vec3_narrow(dvec3_scale(axis_y, scale[1])),
        .z = vec3_narrow(dvec3_scale(axis_z, scale[2])),
        .origin = dvec3_from(position),
    };
}

// Shepperd's method: each candidate is the quaternion times one of its own components, and the
// longest is the best conditioned.
static void quaternion_from_axes(dvec3 x, dvec3 y, dvec3 z, float rotation[4]) {
    const double candidates[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = candidates[i][i] > candidates[best][best] ? i : best;
    }
    const double *q = candidates[best];
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++) {
        rotation[i] = (float)(q[i] / length);
    }
}

void affine_to_parts(const affine *transform, double position[3], float rotation[4],
                     float scale[3]) {
    dvec3 axes[3] = {dvec3_widen(transform->x), dvec3_widen(transform->y),
                     dvec3_widen(transform->z)};
    for (int i = 0; i < 3; i++) {
        double sign = i == 0 && affine_determinant(transform) < 0 ? -1 : 1;
        scale[i] = (float)(sign * dvec3_length(axes[i]));
        axes[i] = dvec3_scale(dvec3_normalize(axes[i]), sign);
    }
    for (int i = 0; i < 3; i++) {
        if (scale[i] == 0) {
            axes[i] = dvec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        }
    }
    quaternion_from_axes(axes[0], axes[1], axes[2], rotation);
    position[0] = transform->origin.x;
    position[1] = transform->origin.y;
    position[2] = transform->origin.z;
}

affine affine_from_matrix(const float matrix[16]) {
    return (affine){vec3_from(matrix), vec3_from(matrix + 4), vec3_from(matrix + 8),
                    dvec3_widen(vec3_from(matrix + 12))};
}

affine affine_multiply(const affine *outer, const affine *inner) {
    return (affine){
        .x = vec3_narrow(affine_direction(outer, dvec3_widen(inner->x))),
        .y = vec3_narrow(affine_direction(outer, dvec3_widen(inner->y))),
        .z = vec3_narrow(affine_direction(outer, dvec3_widen(inner->z))),
        .origin = affine_point(outer, inner->origin),
    };
}

double affine_determinant(const affine *transform) {
    return dvec3_dot(dvec3_widen(transform->x),
                     dvec3_cross(dvec3_widen(transform->y), dvec3_widen(transform->z)));
}

affine affine_inverse(const affine *transform) {
    double determinant = affine_determinant(transform);
    double factor = determinant != 0 ? 1 / determinant : 0;
    dvec3 x = dvec3_widen(transform->x);
    dvec3 y = dvec3_widen(transform->y);
    dvec3 z = dvec3_widen(transform->z);
    vec3 a = vec3_narrow(dvec3_scale(dvec3_cross(y, z), factor));
    vec3 b = vec3_narrow(dvec3_scale(dvec3_cross(z, x), factor));
    vec3 c = vec3_narrow(dvec3_scale(dvec3_cross(x, y), factor));
    affine inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    inverse.origin = dvec3_scale(affine_direction(&inverse, transform->origin), -1);
    return inverse;
}

void quaternion_facing(dvec3 forward, dvec3 up, float rotation[4]) {
    dvec3 back = dvec3_normalize(dvec3_scale(forward, -1));
    dvec3 right = dvec3_cross(dvec3_normalize(up), back);
    if (dvec3_length(right) < 1e-9) {
        // Looking along `up`, any roll will do. This one keeps +X to the right.
        right = dvec3_cross(fabs(back.z) < 0.9 ? (dvec3){0, 0, -back.y} : (dvec3){0, 1, 0}, back);
        right = dvec3_length(right) < 1e-9 ? dvec3_cross((dvec3){0, 1, 0}, back) : right;
    }
    right = dvec3_normalize(right);
    quaternion_from_axes(right, dvec3_cross(back, right), back, rotation);
}

static dvec3 scaled_magnitudes(vec3 axis, double factor) {
    return (dvec3){fabsf(axis.x) * factor, fabsf(axis.y) * factor, fabsf(axis.z) * factor};
}

box box_transform(box bounds, const affine *transform) {
    if (box_is_empty(bounds)) {
        return bounds;
    }
    dvec3 half = box_half_size(bounds);
    dvec3 reach = dvec3_add(
        dvec3_add(scaled_magnitudes(transform->x, half.x), scaled_magnitudes(transform->y, half.y)),
        scaled_magnitudes(transform->z, half.z));
    dvec3 centre = affine_point(transform, box_centre(bounds));
    return (box){dvec3_sub(centre, reach), dvec3_add(centre, reach)};
}
