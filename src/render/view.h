// Cameras and lights as the matrices and rays that passes use.
#pragma once

#include "base/transform.h"
#include "diorama/stream.h"
#include "portable/frame.h"

// A place and its picture's axes, of unit length, in world space.
typedef struct viewpoint {
    dvec3 eye;
    vec3 right;
    vec3 down;
    vec3 forward;
} viewpoint;

// A point's pixel is `focal` times its place along right and down, over its depth in perspective,
// plus `centre`, which is measured from the picture's top left corner.
typedef struct lens {
    bool orthographic;
    vec2 focal;
    vec2 centre;
    float near;
    float far; // Only when orthographic.
    uint32_t width;
    uint32_t height;
} lens;

// Looks along `forward`, with the world's +Y up where it can be.
viewpoint viewpoint_facing(dvec3 eye, vec3 forward);

viewpoint camera_viewpoint(const dio_camera *camera);

static inline bool camera_has_blocks(const dio_camera *camera) {
    return camera->blocks[0] > 0 && camera->blocks[1] > 0;
}

// Its left, top, right and bottom, in whole pixels. It is never empty.
vec4 camera_viewport(const dio_camera *camera, uint32_t width, uint32_t height);

// `bounds` holds the scene, whose size sets the default near plane and an orthographic far one.
lens camera_lens(const dio_camera *camera, uint32_t width, uint32_t height, box bounds);

View view_through(const viewpoint *place, const lens *optics, float detail_error);
Rays rays_through(const viewpoint *place, const lens *optics);

// The world-space point that a place in the picture shows at a depth.
dvec3 lens_unproject(const viewpoint *place, const lens *optics, vec2 pixel, float depth);

// From world space to right, down and forward of the eye.
static inline dvec3 viewpoint_coordinates(const viewpoint *place, dvec3 point) {
    dvec3 offset = dvec3_sub(point, place->eye);
    return (dvec3){dvec3_dot(offset, dvec3_widen(place->right)),
                   dvec3_dot(offset, dvec3_widen(place->down)),
                   dvec3_dot(offset, dvec3_widen(place->forward))};
}

// A transform to world space as one to the eye space of that eye.
static inline affine affine_seen_from(affine world, dvec3 eye) {
    world.origin = dvec3_sub(world.origin, eye);
    return world;
}

// The box around a world-space box, in those coordinates.
box viewpoint_bounds(const viewpoint *place, box bounds);

// What a span of the picture's rows, or of its columns, shows: the space between two planes. Each
// gives how far outside it a point lies, from the point's place down or across, its depth, and 1.
typedef struct lens_slab {
    dvec3 start;
    dvec3 end;
} lens_slab;

lens_slab lens_rows(const lens *optics, double top, double bottom);

static inline bool slab_meets_ball(const lens_slab *slab, double aside, double depth,
                                   double radius) {
    dvec3 centre = {aside, depth, 1};
    return dvec3_dot(slab->start, centre) <= radius && dvec3_dot(slab->end, centre) <= radius;
}

// Whether a ball, in a viewpoint's coordinates, may show within `margin` pixels of the picture.
bool lens_sees_ball(const lens *optics, dvec3 centre, double radius, double margin);
