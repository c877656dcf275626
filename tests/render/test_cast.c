// Rays that a client casts, by each provider, by none, and through a host.
#include <math.h>
#include <string.h>

#include "support/studio.h"

static void cast(studio *room, const dio_ray *rays, size_t count, dio_hit *hits) {
    dio_error error;
    assert_ok(dio_submit(room->target, room->batch, &error), error);
    room->batch = dio_batch_new(room->target);
    assert_ok(dio_cast_rays(room->target, rays, count, hits, &error), error);
}

static dio_hit cast_one(studio *room, dio_ray ray) {
    dio_hit hit;
    cast(room, &ray, 1, &hit);
    return hit;
}

static void a_ball_far_from_the_origin_is_met_where_geometry_says(void **state) {
    enum {
        COUNT = 99
    };
    const double far = 6e6;
    studio *room = studio_begin(state);
    dio_key ball =
        studio_add(room, room->ball, &(dio_material_data){0},
                   (dio_instance){.position = {far, 0, 0}, .scale = {2, 2, 2}, .label = 9});
    dio_ray rays[COUNT];
    dio_hit hits[COUNT];
    for (int i = 0; i < COUNT; i++) {
        rays[i] = (dio_ray){{far + 0.05 * (i - 49) + 0.003, 0.3, 5}, {0, 0, -7}};
    }
    cast(room, rays, COUNT, hits);
    for (int i = 0; i < COUNT; i++) {
        double x = rays[i].origin[0] - far;
        double squared = 4 - 0.09 - x * x;
        if (squared < 0) {
            assert_int_equal(hits[i].instance, 0);
        } else if (squared > 0.5) {
            assert_int_equal(hits[i].instance, ball);
            assert_int_equal(hits[i].label, 9);
            assert_near(hits[i].distance, 5 - sqrt(squared), 0.03);
            assert_near(hits[i].position[0], far + x, 1e-6);
            assert_near(hits[i].position[2], sqrt(squared), 0.03);
            assert_near(hits[i].normal[0], x / 2, 0.01);
        }
    }
}

static void holes_catchers_limits_back_faces_and_moves_count(void **state) {
    studio *room = studio_begin(state);
    assert_int_equal(cast_one(room, (dio_ray){.direction = {1}}).instance, 0);
    const uint8_t hole_then_solid[] = {255, 255, 255, 0, 255, 255, 255, 255};
    dio_material_data fence = {.blend = DIO_BLEND_MASK,
                               .base_color_map.texture =
                                   studio_add_texture(room, 2, 1, hole_then_solid)};
    dio_key wall = studio_add(room, room->quad, &(dio_material_data){0}, (dio_instance){0});
    dio_key masked = studio_add(room, room->quad, &fence, (dio_instance){.position = {0, 0, 1}});
    dio_key catcher = studio_add(room, room->quad, &(dio_material_data){.blend = DIO_BLEND_SHADOW},
                                 (dio_instance){.position = {0, 0, 2}});
    assert_int_equal(cast_one(room, (dio_ray){{0.5, 0, 3}, {0, 0, -1}}).instance, masked);
    assert_int_equal(cast_one(room, (dio_ray){{-0.5, 0, 3}, {0, 0, -1}, 3.1}).instance, wall);
    assert_int_equal(cast_one(room, (dio_ray){{-0.5, 0, 3}, {0, 0, -1}, 2.9}).instance, 0);

    dio_remove(room->batch, catcher);
    dio_move(room->batch, wall, &(dio_transform){.position = {0, 0, -1}});
    dio_hit behind = cast_one(room, (dio_ray){{0.5, 0, -4}, {0, 0, 1e-300}});
    assert_int_equal(behind.instance, wall);
    assert_near(behind.distance, 3, 1e-5);
    assert_near(behind.normal[2], -1, 1e-5);

    dio_hit picked;
    dio_error error;
    assert_ok(dio_pick(room->target, 16, 10, &picked, &error), error);
    dio_hit met =
        cast_one(room, (dio_ray){{picked.position[0], picked.position[1], 10}, {0, 0, -1}});
    assert_int_equal(met.primitive, picked.primitive);
    assert_near(picked.distance, 11, 1e-4);
    assert_near(met.distance, 11, 1e-4);
}

static void a_bad_ray_is_refused_by_its_index(void **state) {
    studio *room = studio_begin(state);
    const dio_ray bad[] = {{{0}}, {{NAN}, {1}}, {{0}, {INFINITY}}, {{0}, {1}, -1}, {{0}, {1}, NAN}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        dio_hit hits[2];
        dio_error error;
        assert_false(dio_cast_rays(room->target, (dio_ray[]){{{0}, {1}}, bad[i]}, 2, hits, &error));
        assert_int_equal(error.code, DIO_BAD_VALUE);
        assert_non_null(strstr(error.message, "ray 1"));
    }
}

static int open_hosted(void **state) {
    return studio_open(state, (dio_options){.host = true});
}

static int open_without_provider(void **state) {
    return studio_open(state, (dio_options){.rays = DIO_RAYS_NONE});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_far_from_the_origin_is_met_where_geometry_says),
        cmocka_unit_test(holes_catchers_limits_back_faces_and_moves_count),
        cmocka_unit_test(a_bad_ray_is_refused_by_its_index),
    };
    return RUN_ON_BOTH_RASTERISERS(tests) +
           cmocka_run_group_tests_name("no provider", tests, open_without_provider, studio_close) +
           cmocka_run_group_tests_name("hosted", tests, open_hosted, studio_close);
}
