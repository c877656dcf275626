// Sutherland and Hodgman, "Reentrant Polygon Clipping", 1974.
#include "raster/clip.h"

typedef struct point {
    double at[4];
    const snapped_vertex *snapped; // Or NULL.
} point;

// Keeps what has reach * w + sign * at[axis] >= 0.
typedef struct plane {
    int axis;
    double sign;
    double reach;
} plane;

static double distance_inside(const point *place, plane side) {
    return side.reach * place->at[3] + side.sign * place->at[side.axis];
}

// Always going from the inner end makes the result the same for both of an edge's triangles.
static point crossing(const point *inner, const point *outer, plane side) {
    double inside = distance_inside(inner, side);
    double fraction = inside / (inside - distance_inside(outer, side));
    point cut = {0};
    for (int i = 0; i < 4; i++) {
        cut.at[i] = inner->at[i] + (outer->at[i] - inner->at[i]) * fraction;
    }
    return cut;
}

static int cut_polygon(const point *from, int count, plane side, point *to) {
    int kept = 0;
    // Rounding can make a polygon slightly concave, and so give more corners than there should be.
    for (int i = 0; i < count && kept + 2 <= CLIP_CORNERS; i++) {
        const point *start = &from[i];
        const point *end = &from[i + 1 < count ? i + 1 : 0];
        bool start_inside = distance_inside(start, side) >= 0;
        if (start_inside) {
            to[kept++] = *start;
        }
        if (start_inside != (distance_inside(end, side) >= 0)) {
            to[kept++] = start_inside ? crossing(start, end, side) : crossing(end, start, side);
        }
    }
    return kept;
}

// A pixel more than the band, so that no vertex that was snapped is cut off.
static double band_reach(uint32_t picture_side) {
    return 1 + 2.0 * (GUARD_BAND + 1) / picture_side;
}

static int32_t snap(double coordinate, uint32_t picture_side, int32_t tile_start) {
    double reach = band_reach(picture_side);
    double subpixels = CLAMP(coordinate, -reach, reach) * picture_side * SUBPIXELS / 2;
    return (int32_t)lrint(subpixels) + tile_subpixel_shift(picture_side, tile_start);
}

int clip_triangle(const tile *target, const clip_corner corners[3],
                  snapped_vertex polygon[CLIP_CORNERS]) {
    point points[2][CLIP_CORNERS];
    for (int i = 0; i < 3; i++) {
        vec4 place = corners[i].position;
        if (!isfinite((double)place.x + place.y + place.z + place.w)) {
            return 0;
        }
        points[0][i] = (point){{place.x, place.y, place.z, place.w},
                               corners[i].is_snapped ? &corners[i].snapped : NULL};
    }
    const View *view = &target->pass->view;
    double across = band_reach(view->width);
    double down = band_reach(view->height);
    // The depth test cuts at a depth of 0. The plane at -1 only keeps depths from being huge.
    const plane planes[] = {{2, -1, 1},      {2, 1, 1},    {0, 1, across},
                            {0, -1, across}, {1, 1, down}, {1, -1, down}};
    int count = 3;
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        count = cut_polygon(points[i & 1], count, planes[i], points[~i & 1]);
    }
    for (int i = 0; i < count; i++) {
        const point *corner = &points[0][i];
        if (corner->snapped) {
            polygon[i] = *corner->snapped;
            continue;
        }
        double w = corner->at[3];
        if (!(w > 0)) {
            return 0;
        }
        polygon[i] = (snapped_vertex){snap(corner->at[0] / w, view->width, target->left),
                                      snap(corner->at[1] / w, view->height, target->top),
                                      (float)CLAMP(corner->at[2] / w, -1, 1)};
    }
    return count;
}
