#include "rig.h"

#include <math.h>

static const double STEEPEST = 0.499 * M_PI;
static const double ZOOM_A_NOTCH = 1.15;
static const double SECONDS_TO_CROSS = 15;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

// Moves the camera along its own axes.
static void shift(rig *view, double right, double up, double forward) {
    double ahead = forward * cos(view->pitch) - up * sin(view->pitch); // Over the ground.
    double *position = view->camera.position;
    position[0] += right * cos(view->yaw) - ahead * sin(view->yaw);
    position[1] += forward * sin(view->pitch) + up * cos(view->pitch);
    position[2] -= right * sin(view->yaw) + ahead * cos(view->yaw);
}

static void aim(rig *view) {
    double yaw = view->yaw / 2;
    double pitch = view->pitch / 2;
    float *rotation = view->camera.rotation;
    rotation[0] = (float)(cos(yaw) * sin(pitch));
    rotation[1] = (float)(sin(yaw) * cos(pitch));
    rotation[2] = (float)(-sin(yaw) * sin(pitch));
    rotation[3] = (float)(cos(yaw) * cos(pitch));
}

void rig_take(rig *view, dio_target *target, const double towards[3]) {
    *view = (rig){.camera.rotation = {0, 0, 0, 1}, .flies = view->flies};
    dio_get_camera(target, &view->camera);
    double x = view->camera.rotation[0];
    double y = view->camera.rotation[1];
    double z = view->camera.rotation[2];
    double w = view->camera.rotation[3];
    double forward[3] = {-2 * (x * z + w * y), 2 * (w * x - y * z), 2 * (x * x + y * y) - 1};
    view->pitch = asin(clamp(forward[1], -1, 1));
    // Straight up or down, only its right hand tells which way it faces.
    view->yaw = fabs(view->pitch) < STEEPEST ? atan2(-forward[0], -forward[2])
                                             : atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z));
    double low[3] = {0};
    double high[3] = {0};
    dio_scene_bounds(target, low, high);
    for (int axis = 0; axis < 3; axis++) {
        double pivot = towards ? towards[axis] : (low[axis] + high[axis]) / 2;
        view->distance += (pivot - view->camera.position[axis]) * forward[axis];
        view->scene_size = hypot(view->scene_size, high[axis] - low[axis]);
    }
    view->scene_size = view->scene_size > 0 ? view->scene_size : 1;
    view->distance = view->distance > 0 ? view->distance : view->scene_size / 10;
    view->speed = view->scene_size / SECONDS_TO_CROSS;
}

void rig_turn(rig *view, double right, double up) {
    double arm = view->flies ? 0 : view->distance;
    shift(view, 0, 0, arm);
    view->yaw -= right;
    view->pitch = clamp(view->pitch + up, -STEEPEST, STEEPEST);
    shift(view, 0, 0, -arm);
    aim(view);
}

static double metres_a_pixel(const rig *view, double height) {
    const dio_camera *camera = &view->camera;
    switch (camera->projection) {
    case DIO_PROJECTION_ORTHOGRAPHIC:
        return camera->height / height;
    case DIO_PROJECTION_PINHOLE:
        return view->distance / camera->intrinsics[1];
    default:
        return 2 * view->distance * tan((double)camera->fov / 2) / height;
    }
}

void rig_pan(rig *view, double right, double down, double height) {
    double scale = metres_a_pixel(view, fmax(height, 1));
    shift(view, -right * scale, down * scale, 0);
}

void rig_zoom(rig *view, double notches) {
    double factor = pow(ZOOM_A_NOTCH, -notches);
    double least = 1e-5 * view->scene_size;
    double most = 1e4 * view->scene_size;
    if (view->flies) {
        view->speed = clamp(view->speed / factor, least, most);
    } else if (view->camera.projection == DIO_PROJECTION_ORTHOGRAPHIC) {
        view->camera.height = (float)clamp(view->camera.height * factor, least, most);
    } else {
        double distance = clamp(view->distance * factor, least, most);
        shift(view, 0, 0, view->distance - distance);
        view->distance = distance;
    }
}

void rig_move(rig *view, double right, double up, double forward) {
    double speed = view->flies ? view->speed : view->distance / 2;
    shift(view, right * speed, 0, forward * speed);
    view->camera.position[1] += up * speed;
}
