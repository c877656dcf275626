#include "diorama/camera.h"

#include "target/framing.h"
#include "target/target.h"

void dio_camera_look_at(dio_camera *camera, const double eye[3], const double target[3],
                        const double up[3]) {
    if (!camera || !eye || !target) {
        return;
    }
    dvec3 forward = dvec3_sub(dvec3_from(target), dvec3_from(eye));
    quaternion_facing(forward, up ? dvec3_from(up) : (dvec3){0, 1, 0}, camera->rotation);
    dvec3_store(dvec3_from(eye), camera->position);
}

void dio_camera_from_opencv(dio_camera *camera, const double pose[16]) {
    if (!camera || !pose) {
        return;
    }
    dvec3 forward = {pose[2], pose[6], pose[10]};
    dvec3 up = {-pose[1], -pose[5], -pose[9]};
    quaternion_facing(forward, up, camera->rotation);
    dvec3_store((dvec3){pose[3], pose[7], pose[11]}, camera->position);
}

static void frame(dio_camera *camera, dio_target *target, const double direction[3], bool orbit) {
    if (!camera || !target || !target_lock_evaluated(target, NULL)) {
        return;
    }
    framing_request request = {target->width, target->height, direction, orbit};
    framing_fit(target->scene, &request, camera);
    target_unlock(target);
}

void dio_camera_frame(dio_camera *camera, dio_target *target, const double direction[3]) {
    frame(camera, target, direction, false);
}

void dio_camera_frame_orbit(dio_camera *camera, dio_target *target, const double direction[3]) {
    frame(camera, target, direction, true);
}

void dio_camera_orbit(dio_camera *camera, const double pivot[3], double radians) {
    if (!camera || !pivot) {
        return;
    }
    float scale[3] = {1, 1, 1};
    affine placed = affine_from_parts(camera->position, camera->rotation, scale);
    placed.origin = dvec3_sub(placed.origin, dvec3_from(pivot));
    affine turn = affine_about_y(radians);
    turn.origin = dvec3_from(pivot);
    placed = affine_multiply(&turn, &placed);
    affine_to_parts(&placed, camera->position, camera->rotation, scale);
}
