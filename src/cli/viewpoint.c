#include "viewpoint.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

static bool same_point(const double a[3], const double b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

bool viewpoint_check(const settings *chosen, dio_error *error) {
    if (chosen->camera.given + chosen->eye.given + chosen->pose.given > 1) {
        return FAIL(error, "--camera, --eye and --pose each place the camera, so give only one");
    }
    if (chosen->fov.given && chosen->intrinsics.given) {
        return FAIL(error, "--fov and --intrinsics each set the projection, so give only one");
    }
    if ((chosen->look_at.given || chosen->up.given) && !chosen->eye.given) {
        return FAIL(error, "%s needs --eye", chosen->look_at.given ? "--look-at" : "--up");
    }
    if (chosen->look_at.given && same_point(chosen->eye.numbers, chosen->look_at.numbers)) {
        return FAIL(error, "--eye and --look-at are the same point");
    }
    return !same_point(chosen->up.numbers, (double[3]){0}) ||
           FAIL(error, "--up needs a direction, not 0,0,0");
}

const dio_model_camera *viewpoint_camera_at(dio_model *const *models, size_t index) {
    for (; *models; index -= (*models++)->camera_count) {
        if (index < (*models)->camera_count) {
            return &(*models)->cameras[index];
        }
    }
    return NULL;
}

static const dio_model_camera *find_camera(dio_model *const *models, const char *wanted,
                                           dio_error *error) {
    suggestion best = suggestion_for(span_of(wanted));
    size_t count = 0;
    for (const dio_model_camera *each; (each = viewpoint_camera_at(models, count)); count++) {
        if (strcmp(each->name, wanted) == 0) {
            return each;
        }
        suggestion_offer(&best, span_of(each->name));
    }
    bool is_index = strspn(wanted, "0123456789") == strlen(wanted);
    const dio_model_camera *found =
        is_index ? viewpoint_camera_at(models, strtoul(wanted, NULL, 10)) : NULL;
    if (!found && count == 0) {
        describe_failure(error, "--camera %s: the inputs have no camera; use auto, or --eye",
                         wanted);
    } else if (!found) {
        describe_failure(
            error, "--camera %s: the inputs have cameras 0 to %zu, which `diorama info` names%s",
            wanted, count - 1, is_index ? "" : best.hint);
    }
    return found;
}

static void set_lens(const settings *chosen, dio_camera *camera) {
    if (chosen->fov.given) {
        camera->projection = DIO_PROJECTION_PERSPECTIVE;
        camera->fov = (float)(chosen->fov.number * M_PI / 180);
    }
    if (chosen->intrinsics.given) {
        camera->projection = DIO_PROJECTION_PINHOLE;
        for (int i = 0; i < 4; i++) {
            camera->intrinsics[i] = (float)chosen->intrinsics.numbers[i];
        }
    }
    if (chosen->near.given) {
        camera->near = (float)chosen->near.number;
    }
}

static void find_pivot(stage *set) {
    const option_value *look_at = &set->chosen->look_at;
    double low[3] = {0};
    double high[3] = {0};
    if (!look_at->given) {
        dio_scene_bounds(set->target, low, high);
    }
    for (int axis = 0; axis < 3; axis++) {
        set->pivot[axis] = look_at->given ? look_at->numbers[axis] : (low[axis] + high[axis]) / 2;
    }
}

static void place(const stage *set, dio_camera *camera) {
    const settings *chosen = set->chosen;
    if (chosen->pose.given) {
        dio_camera_from_opencv(camera, chosen->pose.numbers);
    } else if (chosen->eye.given) {
        dio_camera_look_at(camera, chosen->eye.numbers, set->pivot, chosen->up.numbers);
    } else if (chosen->turntable.given) {
        dio_camera_frame_orbit(camera, set->target, NULL);
    } else {
        dio_camera_frame(camera, set->target, NULL);
    }
}

bool viewpoint_apply(stage *set, dio_model *const *models, dio_error *error) {
    const settings *chosen = set->chosen;
    bool placed = chosen->eye.given || chosen->pose.given || chosen->turntable.given;
    bool lens = chosen->fov.given || chosen->intrinsics.given || chosen->near.given;
    if (!placed && !lens && !chosen->camera.given && dio_get_camera(set->target, &set->camera)) {
        return true;
    }
    const dio_model_camera *own =
        placed || chosen->camera.given ? NULL : viewpoint_camera_at(models, 0);
    dio_model_camera recorded = {0};
    if ((set->has_recording || set->program) && !placed && !chosen->camera.given &&
        dio_get_camera(set->target, &recorded.camera)) {
        own = &recorded;
    }
    if (chosen->camera.given && strcmp(chosen->camera.text, "auto") != 0) {
        own = find_camera(models, chosen->camera.text, error);
        if (!own) {
            return false;
        }
    }
    find_pivot(set);
    dio_camera camera = own ? own->camera : (dio_camera){0};
    set_lens(chosen, &camera);
    if (!own) {
        place(set, &camera);
    }
    dio_batch *batch = dio_batch_new(set->target);
    dio_set_camera(batch, &camera);
    return dio_submit(set->target, batch, error) &&
           (dio_get_camera(set->target, &set->camera) || FAIL(error, "out of memory"));
}

bool viewpoint_is_inside(dio_target *target) {
    dio_camera camera;
    double low[3];
    double high[3];
    bool inside = dio_get_camera(target, &camera) && dio_scene_bounds(target, low, high);
    for (int axis = 0; inside && axis < 3; axis++) {
        inside = camera.position[axis] > low[axis] && camera.position[axis] < high[axis];
    }
    return inside;
}
