// A height field as a function of the points of its base, which is a plane or a sphere.
#pragma once

#include "base/array.h"
#include "base/vector.h"
#include "diorama/stream.h"

enum {
    IMAGE_LEVELS = 16
};

// A brush, placed on the base.
typedef struct stroke {
    dvec3 centre;
    dvec3 axes[3]; // Over the radii along them. The last is the base's normal.
    double reach;
    double wavenumber; // Of its finest detail, in radians for each metre.
    const dio_brush *brush;
} stroke;

// Indices of the strokes that reach some part of the base.
typedef struct stroke_list {
    const uint16_t *at;
    size_t count;
} stroke_list;

// Zeroed, it is empty.
typedef struct relief {
    const dio_height_data *field;
    double time;
    ARRAY(stroke) strokes;
    ARRAY(float) texels; // In metres.
    uint32_t width;
    uint32_t height;
    // For each power of two, how far the image strays from lines between texels that far apart.
    double roughness[IMAGE_LEVELS];
} relief;

// How far a grid of samples strays from the surface.
typedef struct relief_error {
    double height;
    double slope;
} relief_error;

// The field must outlive its use. `image` may be NULL.
bool relief_build(relief *land, const dio_height_data *field, const dio_texture_data *image,
                  dio_error *error);
void relief_free(relief *land);

// The point of the base at 0 to 1 across a face. A plane has one face, and a sphere six.
dvec3 relief_base(const relief *land, uint32_t face, double u, double v);
dvec3 relief_up(const relief *land, dvec3 base);
vec2 relief_uv(const relief *land, dvec3 base);

// The length of a face's longer side.
double relief_side(const relief *land);

static inline bool stroke_reaches(const stroke *paint, dvec3 centre, double radius) {
    dvec3 apart = dvec3_sub(paint->centre, centre);
    return dvec3_dot(apart, apart) < (paint->reach + radius) * (paint->reach + radius);
}

// Writes the heights over points of the base that lie close together.
void relief_heights(const relief *land, stroke_list strokes, const dvec3 *bases, size_t count,
                    double *heights);

relief_error relief_error_of(const relief *land, stroke_list strokes, double cell);
