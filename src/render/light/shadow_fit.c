#include "render/light/shadow_fit.h"

enum {
    MOST_CASCADES = 4,
    SPOT_SIZE = 1024,
    CUBE_FACE_SIZE = 512,
    FILTER_TEXELS = 4, // Around each map, for the filter and for the receiver's offset.
};

// A map's centre moves in steps of this share of its side, which is a whole number of texels.
static const double SNAP = 1.0 / 32;

// In a scene that is larger than a room, the finest cascade is about a room's size.
static const double FINEST_HALF_SIDE = 8;
static const double LEAST_CASCADE_RATIO = 3;

// The next of eight steps to each doubling.
static double step_up(double size) {
    return exp2(ceil(8 * log2(MAX(size, 1e-9))) / 8);
}

static double snap(double value, double step) {
    return round(value / step) * step;
}

// `sun` has its eye at the world's origin, and the rest is in its coordinates.
static shadow_view cascade(const viewpoint *sun, dvec3 centre, double half_side, box casters,
                           uint32_t size) {
    double side = step_up(2 * half_side * (1 + 2 * SNAP + 2.0 * FILTER_TEXELS / size));
    double depth = step_up(MAX(casters.high.z - casters.low.z, side / 16) * (1 + 4 * SNAP));
    dvec3 eye = {snap(centre.x, side * SNAP), snap(centre.y, side * SNAP),
                 snap(box_centre(casters).z, depth * SNAP) - depth / 2};
    // Float axes are not exactly orthogonal, which far from the origin would move the eye.
    affine axes = {sun->right, sun->down, sun->forward};
    viewpoint place = *sun;
    place.eye = affine_direction(&axes, eye);
    dvec3 missed = dvec3_sub(eye, viewpoint_coordinates(sun, place.eye));
    place.eye = dvec3_add(place.eye, affine_direction(&axes, missed));
    float focal = (float)(size / side);
    float middle = 0.5f * (float)size;
    return (shadow_view){place,
                         {true, {focal, focal}, {middle, middle}, 0, (float)depth, size, size}};
}

// The half side of a cascade that would hold what is near the camera, and how far ahead of the
// camera that starts.
static double finest_need(const viewpoint *camera, const lens *optics, box casters, double whole,
                          double *ahead) {
    double spread = hypotf(optics->width / optics->focal.x, optics->height / optics->focal.y) / 2;
    if (optics->orthographic) {
        *ahead = viewpoint_coordinates(camera, box_centre(casters)).z;
        return 1.5 * spread;
    }
    *ahead = box_distance(casters, camera->eye);
    return MAX(*ahead * spread, MIN(FINEST_HALF_SIDE, whole / LEAST_CASCADE_RATIO));
}

uint32_t shadow_fit_sun(const dio_light *sun, const dio_effects *effects, const viewpoint *camera,
                        const lens *optics, box casters, shadow_view views[SHADOW_VIEWS]) {
    viewpoint light = viewpoint_facing((dvec3){0}, vec3_from(sun->direction));
    box seen = viewpoint_bounds(&light, casters);
    uint32_t size = divide_up(effects->shadow_size, 64) * 64;
    double whole = MAX(box_half_size(seen).x, box_half_size(seen).y);

    double ahead = 0;
    double reduction = whole / finest_need(camera, optics, casters, whole, &ahead);
    // In whole doublings, so that a camera that comes nearer seldom changes the cascades.
    reduction = reduction > 1 ? exp2(round(log2(reduction))) : 1;
    uint32_t count = effects->shadow_cascades;
    if (count == 0) {
        count =
            1 + (uint32_t)MIN(round(log(reduction) / log(LEAST_CASCADE_RATIO)), MOST_CASCADES - 1);
    }
    double ratio = count > 1 ? MAX(pow(reduction, 1.0 / (count - 1)), 2) : 1;
    for (uint32_t i = 0; i + 1 < count; i++) {
        double half_side = whole / pow(ratio, count - 1 - i);
        double distance = ahead + (optics->orthographic ? 0 : 0.8 * half_side);
        dvec3 centre = dvec3_add(camera->eye, dvec3_scale(dvec3_widen(camera->forward), distance));
        views[i] = cascade(&light, viewpoint_coordinates(&light, centre), half_side, seen, size);
    }
    views[count - 1] = cascade(&light, box_centre(seen), whole, seen, size);
    return count;
}

static shadow_view cone(dvec3 eye, vec3 forward, float tangent, float near, uint32_t size) {
    float middle = 0.5f * (float)size;
    float focal = (middle - FILTER_TEXELS) / tangent;
    return (shadow_view){viewpoint_facing(eye, forward),
                         {false, {focal, focal}, {middle, middle}, near, 0, size, size}};
}

uint32_t shadow_fit_lamp(const dio_light *lamp, box casters, shadow_view views[SHADOW_VIEWS]) {
    dvec3 eye = dvec3_from(lamp->position);
    double gap = box_distance(casters, eye);
    double reach = gap + 2 * dvec3_length(box_half_size(casters));
    if (lamp->range > 0 && gap > lamp->range) {
        return 0;
    }
    reach = lamp->range > 0 ? MIN(reach, lamp->range) : reach;
    // With 16 bits of reversed depth, the farthest casters are then placed to within a texel.
    float near = (float)step_up(MAX(reach / 256, gap / 4));
    if (lamp->kind == DIO_LIGHT_KIND_SPOT && lamp->outer_angle < 1.1f) {
        float tangent = tanf(MAX(lamp->outer_angle, 1e-3f));
        views[0] = cone(eye, vec3_from(lamp->direction), tangent, near, SPOT_SIZE);
        return 1;
    }
    const vec3 faces[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    uint32_t count = 0;
    for (int face = 0; face < 6; face++) {
        views[count] = cone(eye, faces[face], 1, near, CUBE_FACE_SIZE);
        box seen = viewpoint_bounds(&views[count].place, casters);
        double aside = MAX(MAX(seen.low.x, -seen.high.x), MAX(seen.low.y, -seen.high.y));
        count += seen.high.z > MAX(aside, 0);
    }
    return count;
}
