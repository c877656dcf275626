#include "support/studio.h"

#include <math.h>
#include <string.h>

static const dio_capture_options MEASURES = {
    .depth = true, .normals = true, .ids = true, .motion = true, .no_color = true};
static const dio_material_data UNLIT = {.unlit = true};
static const dio_camera PINHOLE = {.position = {0, 0, 4},
                                   .projection = DIO_PROJECTION_PINHOLE,
                                   .intrinsics = {80, 90, 30.25f, 33}};

static uint32_t id_at(const studio *room, uint32_t x, uint32_t y) {
    return ((const uint32_t *)room->frame.ids.pixels)[y * STUDIO_SIDE + x];
}

static void a_slanted_planes_depth_and_normal_are_exact_with_effects_on(void **state) {
    studio *room = studio_begin(state);
    dio_set_camera(room->batch, &PINHOLE);
    dio_set_effects(room->batch, &(dio_effects){.aa = true});
    double turn = 0.7;
    studio_add(room, room->quad, &UNLIT,
               (dio_instance){.rotation = {0, (float)sin(turn / 2), 0, (float)cos(turn / 2)},
                              .label = 4000000000U});
    dio_capture_options options = MEASURES;
    options.no_color = false;
    const dio_frame *frame = studio_draw(room, &options);
    int hits = 0;
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        uint32_t x = i % STUDIO_SIDE;
        uint32_t y = i / STUDIO_SIDE;
        double slope = (x - 30.25) / 80;
        double depth = 4 * cos(turn) / (cos(turn) - slope * sin(turn));
        double outside = fmax(fabs(slope * depth / cos(turn)), fabs((y - 33.0) / 90 * depth)) - 1;
        if (outside < -1e-3) {
            assert_near(*floats_at(&frame->depth, x, y), depth, 1e-5);
            assert_color(floats_at(&frame->normals, x, y), sin(turn), 0, cos(turn), 1e-5);
            assert_int_equal(id_at(room, x, y), 4000000000U);
            hits++;
        } else if (outside > 1e-3) {
            assert_near(*floats_at(&frame->depth, x, y), 0, 0);
            assert_int_equal(id_at(room, x, y), 0);
        }
    }
    assert_true(hits > 1000);
}

static void a_marker_lands_where_the_intrinsics_say(void **state) {
    studio *room = studio_begin(state);
    dio_set_camera(room->batch, &PINHOLE);
    dio_set_effects(room->batch, &(dio_effects){.aa = true});
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT});
    studio_add(room, room->quad, &UNLIT,
               (dio_instance){.position = {0.513, 0.377},
                              .scale = {0.21f, 0.17f, 1},
                              .rotation = {0, 0, 1, 3}});
    studio_draw(room, NULL);
    double sums[3] = {0};
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        uint32_t x = i % STUDIO_SIDE;
        uint32_t y = i / STUDIO_SIDE;
        double alpha = studio_color(room, x, y)[3];
        sums[0] += alpha * x;
        sums[1] += alpha * y;
        sums[2] += alpha;
    }
    assert_near(sums[0] / sums[2], 30.25 + 80 * 0.513 / 4, 0.05);
    assert_near(sums[1] / sums[2], 33 - 90 * 0.377 / 4, 0.05);
}

static void measures_see_through_surfaces_that_are_less_than_half_there(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &UNLIT, (dio_instance){.label = 1});
    for (uint32_t i = 0; i < 2; i++) {
        dio_material_data veil = {.blend = DIO_BLEND_OVER,
                                  .base_color = {1, 1, 1, i ? 0.4f : 0.6f}};
        studio_add(room, room->quad, &veil,
                   (dio_instance){.position = {1.0 - i, 0, 1.0 + i}, .label = 2 + i});
    }
    const dio_frame *frame = studio_draw(room, &MEASURES);
    assert_int_equal(id_at(room, 9, 9), 1);
    assert_int_equal(id_at(room, 50, 9), 2);
    assert_near(*floats_at(&frame->depth, 50, 9), 9, 1e-5);
}

static void motion_is_the_step_in_pixels_of_instance_pose_and_camera(void **state) {
    studio *room = studio_begin(state);
    const float positions[] = {-9, -9, 0, 9, -9, 0, 0, 9, 0};
    dio_morph_target rise = {3, (float[]){0, 1, 0, 0, 1, 0, 0, 1, 0}};
    dio_instance instance = {
        .mesh = dio_add_mesh(room->batch,
                             &(dio_mesh_data){3, positions, .morph_count = 1, .morphs = &rise}),
        .morph_count = 1,
        .morph_weights = (float[]){0.25f}};
    dio_set_instance(room->batch, 1, &instance);
    assert_near(floats_at(&studio_draw(room, &MEASURES)->motion, 30, 30)[0], 0, 1e-3);

    instance.position[0] = 0.25;
    instance.morph_weights = (float[]){0.75f};
    dio_set_instance(room->batch, 1, &instance);
    dio_set_camera(room->batch, &(dio_camera){.position = {-0.125, 0, 10},
                                              .projection = DIO_PROJECTION_ORTHOGRAPHIC});
    const float *motion = floats_at(&studio_draw(room, &MEASURES)->motion, 30, 30);
    assert_near(motion[0], (0.25 + 0.125) * 32, 1e-3);
    assert_near(motion[1], -0.5 * 32, 1e-3);
    assert_near(floats_at(&studio_draw(room, &MEASURES)->motion, 30, 30)[1], 0, 1e-3);
}

static void a_pick_names_the_instance_the_triangle_and_the_place(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->ball, &UNLIT, (dio_instance){.position = {9, 0, 0}});
    dio_key key =
        studio_add(room, room->quad, &UNLIT, (dio_instance){.position = {-0.5, 0, 2}, .label = 7});
    studio_draw(room, NULL);
    dio_hit hit;
    dio_error error;
    assert_ok(dio_pick(room->target, 3, 7, &hit, &error), error);
    assert_int_equal(hit.instance, key);
    assert_int_equal(hit.label, 7);
    assert_int_equal(hit.primitive, 1);
    assert_color(hit.position, 3.5 / 32 - 1, 1 - 7.5 / 32, 2, 1e-5);
    assert_ok(dio_pick(room->target, 60, 7, &hit, &error), error);
    assert_int_equal(hit.instance, 0);
}

static void points_and_lines_have_their_width_in_pixels(void **state) {
    studio *room = studio_begin(state);
    const dio_part parts[] = {{0, 2, DIO_TOPOLOGY_LINES}, {2, 1, DIO_TOPOLOGY_POINTS}};
    dio_mesh_data marks = {3, (float[]){-0.5f, 0.5f, 0, 0.5f, 0.5f, 0, 0, -0.5f, 0},
                           .part_count = 2, .parts = parts};
    studio_add(room, dio_add_mesh(room->batch, &marks), &(dio_material_data){.pixel_width = 4},
               (dio_instance){0});
    studio_draw(room, NULL);
    for (uint32_t y = 0; y < STUDIO_SIDE; y++) {
        bool on_line = y >= 14 && y < 18;
        assert_int_equal(studio_color(room, 20, y)[0], on_line ? 255 : 0);
        assert_int_equal(studio_color(room, 33, y)[0], on_line || (y >= 46 && y < 50) ? 255 : 0);
    }
}

// Two balls on a floor, with every effect that depends on scale or place.
static void draw_still_life(studio *room, double origin, float size) {
    const dio_material_data clay = {.base_color = {0.8f, 0.4f, 0.2f, 1}};
    dio_set_instance(
        room->batch, 99,
        &(dio_instance){.position = {origin, origin, -origin}, .scale = {size, size, size}});
    studio_add(room, room->quad, &clay, (dio_instance){.parent = 99, .scale = {3, 3, 1}});
    studio_add(room, room->ball, &clay, (dio_instance){.parent = 99, .position = {-1, 0, 1}});
    studio_add_light(room, (dio_light){.intensity = 2, .direction = {1, 0.3f, -1}});
    dio_set_camera(room->batch, &(dio_camera){.parent = 99, .position = {0, 0, 8}});
    dio_set_environment(room->batch, &(dio_environment){.ambient = {0.3f, 0.3f, 0.3f}});
    dio_set_effects(room->batch, &(dio_effects){.shadows = true, .ao = true, .shadow_size = 512});
    studio_draw(room, NULL);
}

static void a_scene_looks_the_same_at_any_scale_and_far_from_the_origin(void **state) {
    studio *room = studio_begin(state);
    draw_still_life(room, 0, 1);
    uint8_t pixels[4 * STUDIO_SIDE * STUDIO_SIDE];
    dio_image expected = room->frame.color;
    expected.pixels = memcpy(pixels, expected.pixels, sizeof pixels);
    const double cases[][2] = {{5e6, 0.01}, {0, 0.001}, {0, 1000}};
    for (int i = 0; i < 3; i++) {
        draw_still_life(studio_begin(state), cases[i][0], (float)cases[i][1]);
        assert_near(mean_difference(&expected, &room->frame.color), 0, 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slanted_planes_depth_and_normal_are_exact_with_effects_on),
        cmocka_unit_test(a_marker_lands_where_the_intrinsics_say),
        cmocka_unit_test(measures_see_through_surfaces_that_are_less_than_half_there),
        cmocka_unit_test(motion_is_the_step_in_pixels_of_instance_pose_and_camera),
        cmocka_unit_test(a_pick_names_the_instance_the_triangle_and_the_place),
        cmocka_unit_test(points_and_lines_have_their_width_in_pixels),
        cmocka_unit_test(a_scene_looks_the_same_at_any_scale_and_far_from_the_origin),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
