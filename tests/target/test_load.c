#include <math.h>

#include "support/test.h"
#include "target/scenes.h"

static int open_target(void **state) {
    *state = open_lazily(64, 64);
    return 0;
}

static dio_camera camera_of(dio_target *target) {
    dio_camera camera;
    assert_true(dio_get_camera(target, &camera));
    return camera;
}

static dio_environment environment_of(dio_target *target) {
    dio_environment around;
    dio_get_environment(target, &around);
    return around;
}

static void remove_model(dio_target *target, dio_model *model) {
    dio_batch *batch = dio_batch_new(target);
    dio_remove(batch, model->root);
    submit(target, batch);
    dio_model_free(model);
}

static void later_files_are_framed_too(void **state) {
    dio_model_free(load_triangle(*state, 0, 0));
    assert_true(camera_of(*state).position[2] < 5);
    dio_model_free(load_triangle(*state, 100, 0));
    assert_true(camera_of(*state).position[2] > 50);
}

static void the_programs_camera_is_left_alone(void **state) {
    dio_batch *batch = dio_batch_new(*state);
    dio_set_camera(batch, &(dio_camera){.position = {1, 2, 3}});
    submit(*state, batch);
    dio_model_free(load_triangle(*state, 0, WITH_CAMERA));
    assert_near(camera_of(*state).position[2], 3, 0);
}

static void a_files_camera_lasts_as_long_as_the_file(void **state) {
    dio_model *first = load_triangle(*state, 0, WITH_CAMERA);
    dio_model_free(load_triangle(*state, 100, 0));
    assert_near(camera_of(*state).position[2], 7, 1e-6);
    remove_model(*state, first);
    dio_model_free(load_triangle(*state, 100, 0));
    assert_near(camera_of(*state).position[0], 100, 5);
}

static void the_studio_is_on_only_while_nothing_else_gives_light(void **state) {
    dio_batch *batch = dio_batch_new(*state);
    dio_set_environment(batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT,
                                                  .background_color = {DIO_ZERO},
                                                  .fog_density = 0.5f});
    submit(*state, batch);
    dio_model_free(load_triangle(*state, 0, 0));
    assert_int_equal(environment_of(*state).surroundings, DIO_SURROUNDINGS_STUDIO);
    dio_model *lamp = load_triangle(*state, 0, WITH_LIGHT);
    assert_int_equal(environment_of(*state).surroundings, DIO_SURROUNDINGS_NONE);
    remove_model(*state, lamp);
    dio_model_free(load_triangle(*state, 0, 0));

    dio_environment around = environment_of(*state);
    assert_int_equal(around.surroundings, DIO_SURROUNDINGS_STUDIO);
    assert_int_equal(around.backdrop, DIO_BACKDROP_TRANSPARENT);
    assert_near(around.fog_density, 0.5, 0);
    assert_true(around.background_color[0] == 0 && signbit(around.background_color[0]));
}

static void the_programs_studio_is_left_alone(void **state) {
    dio_batch *batch = dio_batch_new(*state);
    dio_set_environment(batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_STUDIO});
    submit(*state, batch);
    dio_model_free(load_triangle(*state, 0, WITH_LIGHT));
    assert_int_equal(environment_of(*state).surroundings, DIO_SURROUNDINGS_STUDIO);
}

static uint32_t first_label_of_a_load(dio_target *target) {
    dio_model *model = load_triangle(target, 0, 0);
    uint32_t label = model->nodes[0].label;
    dio_model_free(model);
    return label;
}

static void labels_count_on_until_the_scene_is_cleared(void **state) {
    assert_int_equal(first_label_of_a_load(*state), 1);
    assert_null(dio_load(*state, "bad.gltf", &(dio_load_options){"{", 1}, NULL));
    assert_int_equal(first_label_of_a_load(*state), 3);
    dio_batch *batch = dio_batch_new(*state);
    dio_clear(batch);
    submit(*state, batch);
    assert_int_equal(first_label_of_a_load(*state), 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_target, close_target)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(later_files_are_framed_too),
        TEST(the_programs_camera_is_left_alone),
        TEST(a_files_camera_lasts_as_long_as_the_file),
        TEST(the_studio_is_on_only_while_nothing_else_gives_light),
        TEST(the_programs_studio_is_left_alone),
        TEST(labels_count_on_until_the_scene_is_cleared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
