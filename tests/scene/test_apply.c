#include "base/limits.h"
#include "scene/stage.h"

static const float QUARTER_TURN = 0.70710678f;

static void bad_references_undo_the_batch(void **fixture) {
    stage *set = *fixture;
    dio_set_instance(set->batch, 1, NULL);
    dio_set_instance(set->batch, 2, &(dio_instance){.parent = 1});
    dio_set_light(set->batch, 3, NULL);
    stage_commit(set);
    dio_remove(set->batch, 1);
    dio_move(set->batch, 2, NULL);
    stage_assert_refused(set, DIO_BAD_KEY, "move 2: key 2 names nothing");
    dio_set_instance(set->batch, 4, &(dio_instance){.mesh = {3}});
    stage_assert_refused(set, DIO_BAD_KEY, "mesh 3 names a light, and must name a mesh");
    dio_set_instance(set->batch, 3, NULL);
    stage_assert_refused(set, DIO_BAD_KEY, "a light");
    dio_set_instance(set->batch, 1, &(dio_instance){.parent = 2});
    stage_assert_refused(set, DIO_CYCLE, "parent 2");
    dio_set_instance(set->batch, 4, &(dio_instance){.parent = 4});
    stage_assert_refused(set, DIO_CYCLE, "parent 4");
    dio_clear(set->batch);
    dio_play(set->batch, 9, &(dio_playback){.name = "walk"});
    stage_assert_refused(set, DIO_BAD_KEY, "\"walk\"");
    dio_add_texture(set->batch, &(dio_texture_data){DIO_TEXTURE_FORMAT_FILE, 0, 0, 9,
                                                    (const uint8_t *)"\x89PNG\r\n\x1A\n", "wall"});
    stage_assert_refused(set, DIO_BAD_FILE, "wall");
    assert_int_equal(scene_revision(set->state), 1);
}

static void chains_and_lights_stop_at_their_limits(void **fixture) {
    stage *set = *fixture;
    const dio_key last = LIMIT_PARENT_DEPTH + 1;
    for (dio_key key = 1; key <= last; key++) {
        dio_set_instance(set->batch, key, &(dio_instance){.parent = key - 1, .position = {1}});
    }
    stage_commit(set);
    assert_near(stage_instance(set, last)->world.origin.x, (double)last, 0);
    dio_set_instance(set->batch, last + 1, NULL);
    dio_set_instance(set->batch, 1, &(dio_instance){.parent = last + 1});
    stage_assert_refused(set, DIO_PAST_LIMIT, "ancestors");
    dio_remove(set->batch, 1);
    stage_commit(set);
    assert_false(stage_has(set, last));
    for (dio_key key = 1; key <= LIMIT_LIGHTS + 1; key++) {
        dio_set_light(set->batch, key, NULL);
    }
    stage_assert_refused(set, DIO_PAST_LIMIT, "set_light 65537");
}

static void a_released_resource_lives_while_it_is_named(void **fixture) {
    stage *set = *fixture;
    dio_texture texture =
        dio_add_texture(set->batch, &(dio_texture_data){0, 1, 1, 4, (uint8_t[4]){0}});
    dio_material material =
        dio_add_material(set->batch, &(dio_material_data){.normal_map.texture = texture,
                                                          .emissive_map.texture = texture});
    dio_mesh_data data = stage_triangle();
    data.part_count = 1;
    data.parts = &(dio_part){.count = 3, .material = material};
    dio_mesh mesh = dio_add_mesh(set->batch, &data);
    dio_set_instance(set->batch, 1, &(dio_instance){.mesh = mesh});
    dio_release_texture(set->batch, texture);
    dio_release_material(set->batch, material);
    dio_release_mesh(set->batch, mesh);
    dio_set_instance(set->batch, 1, &(dio_instance){.mesh = mesh, .label = 4});
    stage_commit(set);
    assert_true(stage_has(set, texture.id));
    dio_set_instance(set->batch, 2, &(dio_instance){.mesh = mesh});
    stage_assert_refused(set, DIO_BAD_KEY, "released");
    dio_set_mesh(set->batch, mesh, &data);
    stage_assert_refused(set, DIO_BAD_KEY, "released");
    dio_release_mesh(set->batch, mesh);
    stage_assert_refused(set, DIO_BAD_KEY, "released");
    dio_set_instance(set->batch, 1, NULL);
    stage_commit(set);
    assert_false(stage_has(set, mesh.id) || stage_has(set, material.id) ||
                 stage_has(set, texture.id));
    assert_int_equal(scene_changed(set->state, SCENE_TEXTURES).count, 1);
    assert_null(scene_texture_at(set->state, 0));
}

static void what_an_instance_carries_follows_it_and_goes_with_it(void **fixture) {
    stage *set = *fixture;
    dio_clip clip = dio_add_clip(set->batch, &(dio_clip_data){.root = 1});
    dio_set_instance(set->batch, 1,
                     &(dio_instance){.position = {5e6, 0, 0},
                                     .rotation = {0, QUARTER_TURN, 0, QUARTER_TURN},
                                     .scale = {2, 2, 2},
                                     .hidden = true});
    dio_set_instance(set->batch, 2, &(dio_instance){.parent = 1, .position = {0, 0, 0.005}});
    dio_set_light(set->batch, 3, &(dio_light){.parent = 2});
    dio_set_camera(set->batch, &(dio_camera){.parent = 2, .position = {1, 0, 0}});
    dio_play(set->batch, 4, &(dio_playback){.clip = clip});
    stage_commit(set);
    assert_point(stage_instance(set, 2)->world.origin, 5e6 + 0.01, 0, 0, 1e-8);
    const scene_light *light = scene_light_at(set->state, 0);
    assert_point(vec3_from(light->light.direction), -1, 0, 0, 1e-6);
    assert_false(light->visible || stage_instance(set, 2)->visible);
    dio_remove(set->batch, 1);
    stage_commit(set);
    assert_false(stage_has(set, 2) || stage_has(set, 3) || stage_has(set, 4) ||
                 stage_has(set, clip.id));
    dio_camera camera;
    assert_true(scene_camera(set->state, &camera));
    assert_point(dvec3_from(camera.position), 5e6 + 0.01, 0, -2, 1e-6);
    assert_near(camera.rotation[1], QUARTER_TURN, 1e-6);
}

static void only_what_changed_is_reported(void **fixture) {
    stage *set = *fixture;
    dio_mesh_data data = stage_triangle();
    dio_mesh mesh = dio_add_mesh(set->batch, &data);
    dio_set_instance(set->batch, 1, &(dio_instance){.scale = {3, 3, 3}});
    dio_set_instance(set->batch, 2, &(dio_instance){.parent = 1});
    dio_set_instance(set->batch, 3, &(dio_instance){.mesh = mesh});
    stage_commit(set);
    dio_move_many(set->batch, &(dio_moves){2, (dio_key[]){1, 3}, (double[6]){7}});
    stage_commit(set);
    assert_int_equal(scene_changed(set->state, SCENE_INSTANCES).count, 2);
    assert_near(stage_instance(set, 2)->world.origin.x, 7, 0);
    assert_near(stage_instance(set, 2)->world.x.x, 3, 0);
    data.positions = (float[9]){0, 0, 4};
    dio_set_mesh(set->batch, mesh, &data);
    stage_commit(set);
    assert_int_equal(scene_changed(set->state, SCENE_INSTANCES).count, 1);
    assert_point(stage_instance(set, 3)->bounds.high, 0, 0, 4, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(bad_references_undo_the_batch),
        STAGE_TEST(chains_and_lights_stop_at_their_limits),
        STAGE_TEST(a_released_resource_lives_while_it_is_named),
        STAGE_TEST(what_an_instance_carries_follows_it_and_goes_with_it),
        STAGE_TEST(only_what_changed_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
