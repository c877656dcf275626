#include "base/array.h"
#include "base/transform.h"
#include "support/test.h"
#include "target/scenes.h"

enum {
    WIDTH = 640,
    HEIGHT = 360
};

// Where a point falls, from -1 to 1 across the picture, and its depth.
static dvec3 project(const dio_camera *camera, dvec3 point) {
    affine pose = affine_from_parts(camera->position, camera->rotation, (float[]){1, 1, 1});
    dvec3 offset = dvec3_sub(point, pose.origin);
    double x = dvec3_dot(offset, dvec3_widen(pose.x));
    double y = dvec3_dot(offset, dvec3_widen(pose.y));
    double depth = -dvec3_dot(offset, dvec3_widen(pose.z));
    if (camera->projection == DIO_PROJECTION_PINHOLE) {
        const float *k = camera->intrinsics;
        return (dvec3){(k[0] * x / depth + k[2] + 0.5) / WIDTH * 2 - 1,
                       1 - (k[3] - k[1] * y / depth + 0.5) / HEIGHT * 2, depth};
    }
    double half = camera->projection == DIO_PROJECTION_ORTHOGRAPHIC
                      ? camera->height / 2
                      : depth * tan(camera->fov / 2.0);
    return (dvec3){x / half * HEIGHT / WIDTH, y / half, depth};
}

static box project_box(const dio_camera *camera, box bounds) {
    box seen = BOX_EMPTY;
    for (int corner = 0; corner < 8; corner++) {
        seen = box_include(seen, project(camera, box_corner(bounds, corner)));
    }
    return seen;
}

static box place_box(dio_target *target, dvec3 centre, vec3 half) {
    dio_batch *batch = dio_batch_new(target);
    dio_instance place = {.position = {centre.x, centre.y, centre.z},
                          .scale = {half.x, half.y, half.z}};
    add_red_box(batch, 1, place);
    submit(target, batch);
    return (box){dvec3_sub(centre, dvec3_widen(half)), dvec3_add(centre, dvec3_widen(half))};
}

static void framing_fills_and_centres_the_picture_at_any_scale(void **state) {
    (void)state;
    const dio_camera lenses[] = {
        {.projection = DIO_PROJECTION_PERSPECTIVE},
        {.fov = 1.4f},
        {.projection = DIO_PROJECTION_ORTHOGRAPHIC},
        {.projection = DIO_PROJECTION_PINHOLE, .intrinsics = {700, 500, 250, 200}},
    };
    dio_target *target = open_lazily(WIDTH, HEIGHT);
    uint64_t seed = 1;
    for (size_t round = 0; round < 200; round++) {
        float size = powf(10, random_between(&seed, -3, 4));
        vec3 half = {size * random_between(&seed, 0.1f, 1), size * random_between(&seed, 0.1f, 1),
                     size * random_between(&seed, 0.1f, 1)};
        half.y = round % 5 == 0 ? 0 : half.y;
        box bounds = place_box(target, (dvec3){round % 3 ? size : 5e6, -2 * size, 0}, half);
        dio_camera camera = lenses[round % COUNT_OF(lenses)];
        dio_camera_frame(&camera, target, NULL);

        box seen = project_box(&camera, bounds);
        assert_true(seen.low.z > 0);
        assert_true(camera.position[1] > box_centre(bounds).y);
        assert_near(box_centre(seen).x, 0, 0.01);
        assert_near(box_centre(seen).y, 0, 0.01);
        assert_near(MAX(seen.high.x, seen.high.y), 0.9, 0.02);
    }
    dio_close(target);
}

static void an_empty_scene_and_a_point_still_give_a_usable_camera(void **state) {
    (void)state;
    dio_target *target = open_lazily(WIDTH, HEIGHT);
    for (int round = 0; round < 4; round++) {
        if (round == 2) {
            place_box(target, (dvec3){0}, (vec3){DIO_ZERO, DIO_ZERO, DIO_ZERO});
        }
        dio_camera camera = {.projection = round % 2 ? DIO_PROJECTION_ORTHOGRAPHIC : 0};
        dio_camera_frame(&camera, target, (double[]){0, NAN, 0});
        dvec3 origin = project(&camera, (dvec3){0});
        assert_true(origin.z > 0 && fabs(origin.x) < 0.5 && fabs(origin.y) < 0.5);
    }
    dio_close(target);
}

static void an_orbit_keeps_the_scene_in_the_picture(void **state) {
    (void)state;
    dio_target *target = open_lazily(WIDTH, HEIGHT);
    box bounds = place_box(target, (dvec3){5, 1, -3}, (vec3){4, 1, 0.2f});
    dio_camera camera = {0};
    dio_camera_frame_orbit(&camera, target, NULL);
    for (int step = 0; step < 50; step++) {
        dio_camera_orbit(&camera, (double[]){5, 1, -3}, 2 * PI / 50);
        box seen = project_box(&camera, bounds);
        assert_true(seen.low.x > -1 && seen.high.x < 1 && seen.low.y > -1 && seen.high.y < 1);
    }
    dio_close(target);
}

static void an_opencv_pose_looks_along_its_z_with_y_down(void **state) {
    (void)state;
    dio_camera camera = {.fov = (float)PI / 2};
    dio_camera_from_opencv(&camera, (double[]){0, 0, 1, 1, 1, 0, 0, 2, 0, 1, 0, 3, 0, 0, 0, 1});
    dvec3 seen = project(&camera, (dvec3){1 + 4, 2 + 1, 3 + 2});
    assert_near(seen.x, 0.25 * HEIGHT / WIDTH, 1e-6);
    assert_near(seen.y, -0.5, 1e-6);
    assert_near(seen.z, 4, 1e-6);
}

static void look_at_puts_its_target_in_the_middle(void **state) {
    (void)state;
    dio_camera camera = {.fov = 1};
    dio_camera_look_at(&camera, (double[]){1, 2, 3}, (double[]){4, 2, 7}, NULL);
    dvec3 seen = project(&camera, (dvec3){4, 2, 7});
    assert_near(hypot(seen.x, seen.y), 0, 1e-5);
    assert_near(seen.z, 5, 1e-5);
    assert_true(project(&camera, (dvec3){4, 3, 7}).y > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_fills_and_centres_the_picture_at_any_scale),
        cmocka_unit_test(an_empty_scene_and_a_point_still_give_a_usable_camera),
        cmocka_unit_test(an_orbit_keeps_the_scene_in_the_picture),
        cmocka_unit_test(an_opencv_pose_looks_along_its_z_with_y_down),
        cmocka_unit_test(look_at_puts_its_target_in_the_middle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
