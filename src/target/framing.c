// Each side of the view is a plane that is pushed in until it touches the scene. Opposite sides
// meet in a line on which the eye must lie, and the farther of the two lines gives the distance.
// Along the other axis there is room to spare, which is shared evenly as seen in the picture.
#include "target/framing.h"

// The share of the picture's width or height that the scene takes.
#define FILL 0.9

// A little longer than the default lens, which would distort what fills the picture.
#define FRAMING_FOV (35 * PI / 180)

enum {
    ORBIT_STEPS = 16,   // Between two, a point strays by under 2% of its radius.
    CENTRING_ROUNDS = 3 // Of Newton's method.
};

// The scene's points in the camera's axes, from the middle of its bounds: x right, y up, z back.
typedef struct subject {
    const scene *source; // NULL if it is empty.
    box bounds;
    affine to_camera[ORBIT_STEPS];
    int turn_count;
} subject;

// The fit along the picture's x or y. Slopes are offsets from the eye for each unit of depth.
typedef struct axis_fit {
    double low_slope, high_slope;
    double low, high; // Where the two touching planes cross z = 0.
    double eye;
    struct extreme {
        double slope, depth;
    } lowest, highest; // The outermost points as seen from the eye.
} axis_fit;

typedef struct view_fit {
    axis_fit axes[2];
    double front; // The greatest z.
    double eye_z;
} view_fit;

typedef void point_measure(view_fit *fit, axis_fit *axis, double along, double z);

typedef struct survey {
    const subject *what;
    view_fit *fit;
    point_measure *measure;
} survey;

static void include_corner(void *context, dvec3 corner) {
    box *bounds = context;
    *bounds = box_include(*bounds, corner);
}

box framing_bounds(const scene *source) {
    box bounds = BOX_EMPTY;
    scene_visit_extent(source, include_corner, &bounds);
    return bounds;
}

static void survey_corner(void *context, dvec3 corner) {
    const survey *walk = context;
    dvec3 offset = dvec3_sub(corner, box_centre(walk->what->bounds));
    for (int turn = 0; turn < walk->what->turn_count; turn++) {
        dvec3 point = affine_direction(&walk->what->to_camera[turn], offset);
        walk->measure(walk->fit, &walk->fit->axes[0], point.x, point.z);
        walk->measure(walk->fit, &walk->fit->axes[1], point.y, point.z);
    }
}

static void measure_subject(const subject *what, view_fit *fit, point_measure *measure) {
    survey walk = {what, fit, measure};
    if (what->source) {
        scene_visit_extent(what->source, survey_corner, &walk);
        return;
    }
    for (int corner = 0; corner < 8; corner++) {
        survey_corner(&walk, box_corner(what->bounds, corner));
    }
}

static void push_planes(view_fit *fit, axis_fit *axis, double along, double z) {
    axis->low = MIN(axis->low, along + axis->low_slope * z);
    axis->high = MAX(axis->high, along + axis->high_slope * z);
    fit->front = MAX(fit->front, z);
}

static void find_extremes(view_fit *fit, axis_fit *axis, double along, double z) {
    double depth = fit->eye_z - z;
    struct extreme point = {(along - axis->eye) / depth, depth};
    axis->lowest = point.slope < axis->lowest.slope ? point : axis->lowest;
    axis->highest = point.slope > axis->highest.slope ? point : axis->highest;
}

static axis_fit axis_between(double low_slope, double high_slope) {
    double middle = (low_slope + high_slope) / 2;
    double half = FILL * (high_slope - low_slope) / 2;
    return (axis_fit){middle - half, middle + half, INFINITY, -INFINITY};
}

// An orthographic view's sides have no slope.
static view_fit view_of(const dio_camera *camera, const framing_request *request) {
    double width = request->width;
    double height = request->height;
    const float *intrinsics = camera->intrinsics;
    double left = 0;
    double right = 0;
    double bottom = 0;
    double top = 0;
    if (camera->projection == DIO_PROJECTION_PINHOLE && intrinsics[0] > 0 && intrinsics[1] > 0) {
        left = -(intrinsics[2] + 0.5) / intrinsics[0];
        right = left + width / intrinsics[0];
        top = (intrinsics[3] + 0.5) / intrinsics[1];
        bottom = top - height / intrinsics[1];
    } else if (camera->projection != DIO_PROJECTION_ORTHOGRAPHIC) {
        top = tan(camera->fov / 2.0);
        bottom = -top;
        right = top * width / height;
        left = -right;
    }
    return (view_fit){{axis_between(left, right), axis_between(bottom, top)}, -INFINITY};
}

// Slides the eye until the outermost points are equally far from the picture's edges.
static void centre_view(const subject *what, view_fit *fit) {
    for (int round = 0; round < CENTRING_ROUNDS; round++) {
        for (axis_fit *axis = fit->axes; axis < fit->axes + 2; axis++) {
            axis->lowest.slope = INFINITY;
            axis->highest.slope = -INFINITY;
        }
        measure_subject(what, fit, find_extremes);
        for (axis_fit *axis = fit->axes; axis < fit->axes + 2; axis++) {
            double lean =
                axis->lowest.slope + axis->highest.slope - axis->low_slope - axis->high_slope;
            axis->eye += lean / (1 / axis->lowest.depth + 1 / axis->highest.depth);
        }
    }
}

static void place_eye(view_fit *fit) {
    for (axis_fit *axis = fit->axes; axis < fit->axes + 2; axis++) {
        double spread = axis->high_slope - axis->low_slope;
        if (spread > 0) {
            fit->eye_z = MAX(fit->eye_z, (axis->high - axis->low) / spread);
        }
    }
    for (axis_fit *axis = fit->axes; axis < fit->axes + 2; axis++) {
        double slopes = axis->low_slope + axis->high_slope;
        axis->eye = (axis->low + axis->high - slopes * fit->eye_z) / 2;
    }
}

static subject subject_of(const scene *source, const affine *camera_axes, bool orbit) {
    subject what = {source, framing_bounds(source), .turn_count = orbit ? ORBIT_STEPS : 1};
    if (box_is_empty(what.bounds)) {
        what.source = NULL;
        what.bounds = (box){{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}};
    }
    affine to_camera = affine_inverse(camera_axes);
    for (int turn = 0; turn < what.turn_count; turn++) {
        affine turned = affine_about_y(2 * PI * turn / ORBIT_STEPS);
        what.to_camera[turn] = affine_multiply(&to_camera, &turned);
    }
    return what;
}

static dvec3 direction_of(const framing_request *request) {
    dvec3 given = request->direction ? dvec3_from(request->direction) : (dvec3){0};
    double length = dvec3_length(given);
    return length > 0 && isfinite(length) ? given : (dvec3){0.6, 0.48, 0.9};
}

void framing_fit(const scene *source, const framing_request *request, dio_camera *camera) {
    camera->parent = 0;
    camera->fov = camera->fov == 0 ? (float)FRAMING_FOV : camera->fov;
    quaternion_facing(dvec3_scale(direction_of(request), -1), (dvec3){0, 1, 0}, camera->rotation);
    affine axes = affine_from_parts((double[3]){0}, camera->rotation, (float[3]){1, 1, 1});
    subject what = subject_of(source, &axes, request->orbit);
    axes.origin = box_centre(what.bounds);
    double radius = dvec3_length(box_half_size(what.bounds));
    radius = radius > 0 ? radius : 1;

    view_fit fit = view_of(camera, request);
    measure_subject(&what, &fit, push_planes);
    bool orthographic = camera->projection == DIO_PROJECTION_ORTHOGRAPHIC;
    // Something thin that points at the camera would otherwise touch it.
    fit.eye_z = fit.front + camera->near + radius * (orthographic ? 1 : 0.02);
    place_eye(&fit);
    if (orthographic) {
        double across = (fit.axes[0].high - fit.axes[0].low) * request->height / request->width;
        double height = MAX(across, fit.axes[1].high - fit.axes[1].low);
        camera->height = (float)((height > radius * 1e-3 ? height : radius) / FILL);
    } else {
        centre_view(&what, &fit);
    }
    dvec3 eye = {fit.axes[0].eye, fit.axes[1].eye, fit.eye_z};
    dvec3_store(affine_point(&axes, eye), camera->position);
}
