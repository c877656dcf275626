// What a live scene shows between ticks. Unless a test says otherwise they are 0.1 s apart.
#include <math.h>

#include "scene/stage.h"

enum {
    THING = 1,
    OTHER,
    LAMP,
    PLAYER
};

static void arrive(stage *set, double now) {
    dio_error error;
    assert_ok(stage_try(set, &error), error);
    scene_note_arrival(set->state, now);
}

static void tick_at(stage *set, double now) {
    dio_tick(set->batch, now);
    arrive(set, now);
}

static void move_to(stage *set, dio_key key, double x) {
    dio_move(set->batch, key, &(dio_transform){.position = {x, 0, 0}});
}

static double x_at(stage *set, dio_key key, double now) {
    assert_true(scene_evaluate_at(set->state, now));
    return stage_instance(set, key)->world.origin.x;
}

// Two instances and the camera at the origin, as of a tick at time 0.
static stage *begin(void **fixture) {
    stage *set = *fixture;
    assert_true(scene_enable_interpolation(set->state));
    dio_set_instance(set->batch, THING, &(dio_instance){0});
    dio_set_instance(set->batch, OTHER, &(dio_instance){0});
    dio_set_camera(set->batch, &(dio_camera){.fov = 1});
    tick_at(set, 0);
    return set;
}

static void rotations_take_the_arc_and_carry_children_lights_and_the_camera(void **fixture) {
    stage *set = begin(fixture);
    dio_set_instance(set->batch, OTHER, &(dio_instance){.parent = THING, .position = {1, 0, 0}});
    dio_set_light(set->batch, LAMP, &(dio_light){.kind = DIO_LIGHT_KIND_POINT});
    arrive(set, 0.05);
    dio_move(set->batch, THING, &(dio_transform){.rotation = {0, 0, 1, 1}}); // A quarter turn.
    dio_set_light(set->batch, LAMP, &(dio_light){DIO_LIGHT_KIND_POINT, .position = {0, 8, 0}});
    dio_set_camera(set->batch, &(dio_camera){.position = {4, 0, 0}, .fov = 2});
    tick_at(set, 0.1);
    assert_near(x_at(set, OTHER, 0.125), cos(M_PI / 8), 1e-6);
    assert_near(scene_light_at(set->state, scene_slot_of(set->state, LAMP))->light.position[1], 2,
                1e-9);
    dio_camera camera;
    assert_true(scene_camera(set->state, &camera));
    assert_near(camera.position[0], 1, 1e-9);
    assert_near(camera.fov, 1.25, 1e-6);
}

static void only_a_tick_advances_it(void **fixture) {
    stage *set = begin(fixture);
    move_to(set, THING, 10);
    tick_at(set, 0.1);
    dio_mesh_data triangle = stage_triangle();
    dio_add_mesh(set->batch, &triangle);
    move_to(set, THING, 30);
    arrive(set, 0.12);
    assert_near(x_at(set, THING, 0.15), 5, 1e-9);
    assert_near(x_at(set, THING, 0.2), 10, 0);
    tick_at(set, 0.2);
    assert_near(x_at(set, THING, 0.25), 20, 1e-9);

    // A move whose tick never comes is shown after two steps' time.
    move_to(set, THING, 50);
    arrive(set, 0.3);
    assert_near(x_at(set, THING, 0.35), 30, 0);
    assert_near(scene_next_change(set->state), 0.4, 1e-9);
    assert_near(x_at(set, THING, 0.41), 50, 0);
    assert_true(scene_next_change(set->state) == (double)INFINITY);
}

static void an_entry_or_the_camera_can_snap(void **fixture) {
    stage *set = begin(fixture);
    dio_snap(set->batch, THING);
    move_to(set, THING, 10);
    move_to(set, OTHER, 10);
    dio_set_camera(set->batch, &(dio_camera){.position = {4, 0, 0}});
    dio_snap_camera(set->batch);
    tick_at(set, 0.1);
    assert_near(x_at(set, THING, 0.15), 10, 0);
    assert_near(x_at(set, OTHER, 0.15), 5, 1e-9);
    dio_camera camera;
    assert_true(scene_camera(set->state, &camera));
    assert_near(camera.position[0], 4, 0);
    dio_snap(set->batch, 99);
    stage_assert_refused(set, DIO_BAD_KEY, "names nothing");
}

static void what_is_new_does_not_fly_in_from_what_had_its_key(void **fixture) {
    stage *set = begin(fixture);
    move_to(set, THING, 10);
    move_to(set, OTHER, 10);
    tick_at(set, 0.1);
    dio_remove(set->batch, THING);
    dio_set_instance(set->batch, THING, &(dio_instance){.position = {70, 0, 0}});
    arrive(set, 0.11);
    dio_set_instance(set->batch, LAMP, &(dio_instance){.position = {90, 0, 0}}); // The freed slot.
    arrive(set, 0.12);
    assert_near(x_at(set, THING, 0.15), 70, 0);
    assert_near(x_at(set, LAMP, 0.15), 90, 0);
    assert_near(x_at(set, OTHER, 0.15), 5, 1e-9);
}

static void an_early_tick_causes_no_jump_and_a_late_one_does_not_slow_the_next(void **fixture) {
    stage *set = begin(fixture);
    for (int tick = 1; tick <= 3; tick++) {
        move_to(set, THING, 10 * tick);
        tick_at(set, 0.1 * tick);
    }
    move_to(set, THING, 40);
    tick_at(set, 0.38);
    assert_near(x_at(set, THING, 0.38), 28, 1e-6);
    move_to(set, THING, 50);
    tick_at(set, 0.8);
    assert_near(x_at(set, THING, 0.85), 45, 1e-6);
}

static void clips_play_between_ticks_by_scene_time_or_by_their_own(void **fixture) {
    stage *set = begin(fixture);
    dio_channel channel = {.target = THING,
                           .field = "position",
                           .time_count = 2,
                           .times = (const float[]){0, 1},
                           .value_count = 6,
                           .values = (const float[]){0, 0, 0, 100, 0, 0}};
    dio_clip clip =
        dio_add_clip(set->batch, &(dio_clip_data){.channel_count = 1, .channels = &channel});
    dio_play(set->batch, PLAYER, &(dio_playback){.clip = clip});
    tick_at(set, 0.1);
    assert_near(x_at(set, THING, 0.13), 3, 1e-5);
    assert_true(scene_evaluate(set->state));
    assert_near(stage_instance(set, THING)->world.origin.x, 10, 1e-5);

    const double times[] = {0.5, 0.9, 0.1};
    const double halfway[] = {50, 70, 10}; // Going back is a jump.
    for (int i = 0; i < 3; i++) {
        dio_play(set->batch, PLAYER, &(dio_playback){clip, .time = times[i], .speed = DIO_ZERO});
        tick_at(set, 0.2 + 0.1 * i);
        assert_near(x_at(set, THING, 0.25 + 0.1 * i), halfway[i], 1e-5);
    }
}

static void a_blend_passes_smoothly_until_its_meshes_change(void **fixture) {
    stage *set = begin(fixture);
    dio_mesh_data triangle = stage_triangle();
    dio_mesh first = dio_add_mesh(set->batch, &triangle);
    dio_mesh second = dio_add_mesh(set->batch, &triangle);
    const dio_instance steps[] = {{first, .blend_mesh = second},
                                  {first, .blend_mesh = second, .blend = 0.8f},
                                  {second, .blend_mesh = first, .blend = 0.1f}};
    const double halfway[] = {0, 0.4, 0.1};
    for (int i = 0; i < 3; i++) {
        dio_set_instance(set->batch, THING, &steps[i]);
        tick_at(set, 0.1 + 0.1 * i);
        x_at(set, THING, 0.15 + 0.1 * i);
        assert_near(stage_instance(set, THING)->blend, halfway[i], 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(rotations_take_the_arc_and_carry_children_lights_and_the_camera),
        STAGE_TEST(only_a_tick_advances_it),
        STAGE_TEST(an_entry_or_the_camera_can_snap),
        STAGE_TEST(what_is_new_does_not_fly_in_from_what_had_its_key),
        STAGE_TEST(an_early_tick_causes_no_jump_and_a_late_one_does_not_slow_the_next),
        STAGE_TEST(clips_play_between_ticks_by_scene_time_or_by_their_own),
        STAGE_TEST(a_blend_passes_smoothly_until_its_meshes_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
