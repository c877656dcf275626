#include "render/view.h"

static viewpoint viewpoint_of(const double position[3], const float rotation[4]) {
    affine pose = affine_from_parts(position, rotation, (float[3]){1, -1, -1});
    return (viewpoint){pose.origin, pose.x, pose.y, pose.z};
}

viewpoint viewpoint_facing(dvec3 eye, vec3 forward) {
    float rotation[4];
    quaternion_facing(dvec3_widen(forward), (dvec3){0, 1, 0}, rotation);
    return viewpoint_of((double[3]){eye.x, eye.y, eye.z}, rotation);
}

viewpoint camera_viewpoint(const dio_camera *camera) {
    return viewpoint_of(camera->position, camera->rotation);
}

box viewpoint_bounds(const viewpoint *place, box bounds) {
    affine inverse = {{place->right.x, place->down.x, place->forward.x},
                      {place->right.y, place->down.y, place->forward.y},
                      {place->right.z, place->down.z, place->forward.z}};
    box relative = {dvec3_sub(bounds.low, place->eye), dvec3_sub(bounds.high, place->eye)};
    return box_transform(relative, &inverse);
}

vec4 camera_viewport(const dio_camera *camera, uint32_t width, uint32_t height) {
    const float *shares = camera->viewport;
    vec2 size = {(float)width, (float)height};
    float left = CLAMP(roundf(shares[0] * size.x), 0, size.x - 1);
    float top = CLAMP(roundf(shares[1] * size.y), 0, size.y - 1);
    return (vec4){left, top, CLAMP(roundf((shares[0] + shares[2]) * size.x), left + 1, size.x),
                  CLAMP(roundf((shares[1] + shares[3]) * size.y), top + 1, size.y)};
}

lens camera_lens(const dio_camera *camera, uint32_t width, uint32_t height, box bounds) {
    vec4 viewport = camera_viewport(camera, width, height);
    float tall = viewport.w - viewport.y;
    double size = box_is_empty(bounds) ? 1 : 2 * dvec3_length(box_half_size(bounds));
    lens optics = {
        .centre = {0.5f * (viewport.x + viewport.z), 0.5f * (viewport.y + viewport.w)},
        // Reversed float depth loses nothing to a close near plane.
        .near = camera->near > 0 ? camera->near : (float)CLAMP(1e-4 * size, 1e-9, 1e-3),
        .width = width,
        .height = height,
    };
    if (camera->projection == DIO_PROJECTION_PINHOLE) {
        optics.focal = (vec2){camera->intrinsics[0], camera->intrinsics[1]};
        optics.centre = (vec2){viewport.x + camera->intrinsics[2] + 0.5f,
                               viewport.y + camera->intrinsics[3] + 0.5f};
    } else if (camera->projection == DIO_PROJECTION_ORTHOGRAPHIC) {
        viewpoint place = camera_viewpoint(camera);
        box seen = viewpoint_bounds(&place, bounds);
        double margin = 0.01 * size + 1e-9;
        optics.orthographic = true;
        optics.focal.x = optics.focal.y = tall / MAX(camera->height, 1e-12f);
        optics.near = box_is_empty(bounds) ? 0 : (float)MAX(camera->near, seen.low.z - margin);
        optics.far = (float)(MAX(seen.high.z, optics.near) * (1 + 1e-6) + margin);
    } else {
        optics.focal.x = optics.focal.y = 0.5f * tall / tanf(0.5f * camera->fov);
    }
    optics.focal.x /= camera->pixel_aspect;
    return optics;
}

static vec4 row_of(vec3 axis, float scale, float offset) {
    return (vec4){axis.x * scale, axis.y * scale, axis.z * scale, offset};
}

// The row that takes a pixel's coordinate from 0 to `side` to -1 to 1.
static vec4 picture_row(vec3 axis, float focal, float centre, uint32_t side, vec4 w) {
    vec4 row = row_of(axis, 2 * focal / (float)side, 0);
    float shift = 2 * centre / (float)side - 1;
    return (vec4){row.x + shift * w.x, row.y + shift * w.y, row.z + shift * w.z, shift * w.w};
}

View view_through(const viewpoint *place, const lens *optics, float detail_error) {
    bool flat = optics->orthographic;
    float depth = optics->far - optics->near;
    vec4 w = flat ? (vec4){0, 0, 0, 1} : row_of(place->forward, 1, 0);
    vec3 eye_high = vec3_narrow(place->eye);
    return (View){
        .clip_x = picture_row(place->right, optics->focal.x, optics->centre.x, optics->width, w),
        .clip_y = picture_row(place->down, optics->focal.y, optics->centre.y, optics->height, w),
        .clip_z = flat ? row_of(place->forward, -1 / depth, optics->far / depth)
                       : (vec4){0, 0, 0, optics->near},
        .clip_w = w,
        .eye_high = eye_high,
        .eye_low = vec3_narrow(dvec3_sub(place->eye, dvec3_widen(eye_high))),
        .width = optics->width,
        .height = optics->height,
        .forward = place->forward,
        .orthographic = flat,
        .pixels_per_metre = MAX(optics->focal.x, optics->focal.y),
        .detail_error = detail_error,
    };
}

Rays rays_through(const viewpoint *place, const lens *optics) {
    vec3 dx = vec3_scale(place->right, 1 / optics->focal.x);
    vec3 dy = vec3_scale(place->down, 1 / optics->focal.y);
    vec3 corner = vec3_add(vec3_scale(dx, -optics->centre.x), vec3_scale(dy, -optics->centre.y));
    if (optics->orthographic) {
        return (Rays){corner,
                      dx,
                      dy,
                      place->forward,
                      .depth_scale = optics->near - optics->far,
                      .depth_offset = optics->far};
    }
    return (Rays){.direction_corner = vec3_add(corner, place->forward),
                  .direction_dx = dx,
                  .direction_dy = dy,
                  .depth_scale = optics->near};
}

dvec3 lens_unproject(const viewpoint *place, const lens *optics, vec2 pixel, float depth) {
    double scale = optics->orthographic ? 1 : depth;
    affine pose = {place->right, place->down, place->forward, place->eye};
    return affine_point(&pose,
                        (dvec3){scale * (pixel.x - optics->centre.x) / optics->focal.x,
                                scale * (pixel.y - optics->centre.y) / optics->focal.y, depth});
}

// The plane through a pixel's coordinate, which faces the greater ones.
static dvec3 plane_through(const lens *optics, double focal, double centre, double pixel) {
    double slope = (pixel - centre) / focal;
    return optics->orthographic ? (dvec3){1, 0, -slope} : dvec3_normalize((dvec3){1, -slope, 0});
}

static lens_slab slab_between(const lens *optics, double focal, double centre, double start,
                              double end) {
    return (lens_slab){dvec3_scale(plane_through(optics, focal, centre, start), -1),
                       plane_through(optics, focal, centre, end)};
}

lens_slab lens_rows(const lens *optics, double top, double bottom) {
    return slab_between(optics, optics->focal.y, optics->centre.y, top, bottom);
}

bool lens_sees_ball(const lens *optics, dvec3 centre, double radius, double margin) {
    lens_slab rows = lens_rows(optics, -margin, optics->height + margin);
    lens_slab columns =
        slab_between(optics, optics->focal.x, optics->centre.x, -margin, optics->width + margin);
    return slab_meets_ball(&rows, centre.y, centre.z, radius) &&
           slab_meets_ball(&columns, centre.x, centre.z, radius);
}
