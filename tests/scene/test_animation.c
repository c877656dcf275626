#include "scene/stage.h"

// A clip of one channel with keyframes at 0 and 2 seconds.
static dio_clip add_clip(stage *set, const char *name, uint64_t target, const char *field,
                         dio_curve curve, const float *values, uint32_t count) {
    dio_channel channel = {target, field, curve, 2, (float[]){0, 2}, count, values};
    return dio_add_clip(set->batch, &(dio_clip_data){name, 0, 1, &channel});
}
#define VALUES(...) (float[]){__VA_ARGS__}, sizeof(float[]){__VA_ARGS__} / sizeof(float)

static const scene_instance *instance_at_time(stage *set, double time) {
    dio_tick(set->batch, time);
    stage_commit(set);
    return stage_instance(set, 1);
}

static double x_at_time(stage *set, double time) {
    return instance_at_time(set, time)->world.origin.x;
}

static void curves_follow_their_formulas(void **fixture) {
    stage *set = *fixture;
    dio_set_instance(set->batch, 1, NULL);
    add_clip(set, "line", 1, "position", DIO_CURVE_LINEAR, VALUES(1, 0, 0, 5, 0, 0));
    add_clip(set, "step", 1, "position", DIO_CURVE_STEP, VALUES(1, 0, 0, 5, 0, 0));
    // x = t cubed + t, whose slopes are 1 and 13.
    add_clip(set, "cube", 1, "position", DIO_CURVE_CUBIC,
             VALUES(9, 0, 0, 0, 0, 0, 1, 0, 0, 13, 0, 0, 10, 0, 0, 9, 0, 0));
    dio_play(set->batch, 9, &(dio_playback){.name = "line"});
    assert_near(x_at_time(set, 0.5), 2, 1e-6);
    assert_near(x_at_time(set, 7), 5, 0);
    assert_near(x_at_time(set, -1), 1, 0);
    dio_play(set->batch, 9, &(dio_playback){.name = "line", .loop = true, .speed = -1, .start = 1});
    assert_near(x_at_time(set, 5.5), 4, 1e-6);
    dio_play(set->batch, 9, &(dio_playback){.name = "line", .loop = true});
    assert_near(x_at_time(set, 2), 5, 0); // The last keyframe, and not yet the first again.
    dio_play(set->batch, 9, &(dio_playback){.name = "step"});
    assert_near(x_at_time(set, 1), 1, 0);
    assert_near(x_at_time(set, 1.9), 1, 0);
    assert_int_equal(scene_changed(set->state, SCENE_INSTANCES).count, 0);
    dio_play(set->batch, 9, &(dio_playback){.name = "cube"});
    assert_near(x_at_time(set, 1.5), 1.5 * 1.5 * 1.5 + 1.5, 1e-6);
    dio_remove(set->batch, 9);
    assert_near(x_at_time(set, 1.5), 0, 0);
}

static void rotations_take_the_shorter_arc_at_an_even_pace(void **fixture) {
    stage *set = *fixture;
    dio_set_instance(set->batch, 1, NULL);
    add_clip(set, "turn", 1, "rotation", 0, VALUES(0, 0, 0, 3, 0, 0, -sinf(1), -cosf(1)));
    dio_play(set->batch, 9, &(dio_playback){.name = "turn"});
    const scene_instance *turned = instance_at_time(set, 0.5);
    assert_point(turned->world.x, cos(0.5), sin(0.5), 0, 1e-6);
}

static void playbacks_mix_by_weight_with_the_stored_value(void **fixture) {
    stage *set = *fixture;
    dio_clip old = add_clip(set, "a", 1, "position", 0, VALUES(10, 0, 0, 10, 0, 0));
    add_clip(set, "a", 1, "position", 0, VALUES(20, 0, 0, 20, 0, 0));
    dio_play(set->batch, 8, &(dio_playback){.clip = old, .weight = 0.25f});
    dio_release_clip(set->batch, old);
    stage_commit(set);
    dio_set_instance(set->batch, 1, NULL);
    assert_near(x_at_time(set, 0), 2.5, 1e-6);
    dio_move(set->batch, 1, &(dio_transform){.position = {2}});
    dio_play(set->batch, 9, &(dio_playback){.name = "a", .fade_time = 4});
    assert_near(x_at_time(set, 1), 0.25 * 10 + 0.25 * 20 + 0.5 * 2, 1e-6);
    assert_near(x_at_time(set, 9), (0.25 * 10 + 20) / 1.25, 1e-6);
    dio_remove(set->batch, 8);
    assert_near(x_at_time(set, 9), 20, 0);
    assert_false(stage_has(set, old.id));
}

static void any_float_or_boolean_field_can_be_driven(void **fixture) {
    stage *set = *fixture;
    dio_material material = dio_add_material(set->batch, NULL);
    dio_mesh_data data = stage_triangle();
    data.morph_count = 1;
    data.morphs = &(dio_morph_target){3, (float[9]){0, 0, 8}};
    dio_set_instance(set->batch, 1, &(dio_instance){.mesh = dio_add_mesh(set->batch, &data)});
    dio_set_light(set->batch, 2, NULL);
    dio_set_camera(set->batch, NULL);
    const dio_clip clips[] = {
        add_clip(set, NULL, material.id, "normal_map.offset", 0, VALUES(0, 0, 2, 6)),
        add_clip(set, NULL, material.id, "metallic", 0, VALUES(0, 8)),
        add_clip(set, NULL, 1, "hidden", DIO_CURVE_STEP, VALUES(1, 0)),
        add_clip(set, NULL, 1, "morph_weights", 0, VALUES(0, 0, 1, 1)),
        add_clip(set, NULL, 2, "intensity", 0, VALUES(0, 8)),
        add_clip(set, NULL, 0, "fov", 0, VALUES(1, 2)),
    };
    for (dio_key i = 0; i < 6; i++) {
        dio_play(set->batch, 10 + i, &(dio_playback){.clip = clips[i]});
    }
    const scene_instance *instance = instance_at_time(set, 1);
    assert_false(instance->visible);
    assert_int_equal(instance->morph_count, 1);
    assert_near(instance->morph_weights[0], 0.5, 0);
    assert_near(instance->bounds.high.z, 4, 0);
    assert_near(scene_material_at(set->state, 0)->normal_map.offset[1], 3, 0);
    assert_near(scene_material_at(set->state, 0)->metallic, 1, 0);
    assert_near(scene_light_at(set->state, 0)->light.intensity, 4, 0);
    dio_camera camera;
    assert_true(scene_camera(set->state, &camera));
    assert_near(camera.fov, 1.5, 0);
    dio_release_material(set->batch, material);
    assert_true(instance_at_time(set, 2)->visible);
    assert_null(scene_material_at(set->state, 0));
}

static void skins_follow_their_joints_alone_far_from_the_origin(void **fixture) {
    stage *set = *fixture;
    dio_mesh_data data = stage_triangle();
    data.joints = (uint16_t[12]){[8] = 1};
    data.weights = (float[12]){[0] = 1, [4] = 1, [8] = 1};
    const float binds[32] = {[0] = 1, [5] = 1, [10] = 1, [16] = 1, [21] = 1, [26] = 1, [29] = -1};
    dio_skin skin = dio_add_skin(set->batch, &(dio_skin_data){2, (dio_key[]){2, 3}, binds});
    dio_set_instance(set->batch, 1,
                     &(dio_instance){.mesh = dio_add_mesh(set->batch, &data),
                                     .skin = skin,
                                     .scale = {DIO_ZERO}});
    stage_commit(set);
    dio_set_instance(set->batch, 2, &(dio_instance){.position = {5e6, 0, 0}});
    dio_set_instance(set->batch, 3, &(dio_instance){.parent = 2, .position = {0, 1, 0}});
    stage_commit(set);
    dio_move(set->batch, 3, &(dio_transform){.position = {0.001, 3, 0}});
    const scene_instance *posed = instance_at_time(set, 0);
    const float *joint = posed->joints[1];
    dvec3 top = dvec3_widen(vec3_add(vec3_from(joint + 3), vec3_from(joint + 9)));
    assert_point(affine_point(&posed->world, top), 5e6 + 0.001, 3, 0, 1e-6);
    box bounds = box_transform(posed->bounds, &posed->world);
    assert_point(bounds.low, 5e6, 0, 0, 1e-6);
    assert_point(bounds.high, 5e6 + 1, 3, 0, 1e-6);
}

static void keep_farthest(void *farthest, dvec3 corner) {
    *(double *)farthest = fmax(*(double *)farthest, dvec3_length(corner));
}

static void the_extent_of_a_ball_is_close_and_leaves_out_shadow_catchers(void **fixture) {
    stage *set = *fixture;
    static vec3 points[9000];
    uint64_t seed = 1;
    for (int i = 0; i < 9000; i++) {
        points[i] =
            vec3_normalize((vec3){random_between(&seed, -1, 1), random_between(&seed, -1, 1),
                                  random_between(&seed, -1, 1)});
    }
    dio_mesh ball = dio_add_mesh(set->batch, &(dio_mesh_data){9000, (const float *)points});
    dio_material catcher =
        dio_add_material(set->batch, &(dio_material_data){.blend = DIO_BLEND_SHADOW});
    dio_set_instance(set->batch, 1, &(dio_instance){.mesh = ball});
    dio_set_instance(set->batch, 2, &(dio_instance){ball, catcher, .position = {9}});
    dio_set_instance(set->batch, 3, &(dio_instance){ball, .hidden = true, .position = {9}});
    stage_commit(set);
    double farthest = 0;
    scene_visit_extent(set->state, keep_farthest, &farthest);
    assert_near(farthest, 1.1, 0.1); // One box around it would give 1.73.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(curves_follow_their_formulas),
        STAGE_TEST(rotations_take_the_shorter_arc_at_an_even_pace),
        STAGE_TEST(playbacks_mix_by_weight_with_the_stored_value),
        STAGE_TEST(any_float_or_boolean_field_can_be_driven),
        STAGE_TEST(skins_follow_their_joints_alone_far_from_the_origin),
        STAGE_TEST(the_extent_of_a_ball_is_close_and_leaves_out_shadow_catchers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
