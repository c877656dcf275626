// Billboards, rules for depth, tints, smears, and what the screen does to the picture.
#include "support/studio.h"

#include <math.h>

static const dio_material_data WHITE = {.unlit = true};
static const dio_material_data RED = {.unlit = true, .base_color = {1, 0, 0, 1}};

static void look_from(studio *room, double x, double y, double z) {
    dio_camera camera = {.fov = M_PI / 2};
    dio_camera_look_at(&camera, (double[]){x, y, z}, (double[]){0, y, 0}, NULL);
    dio_set_camera(room->batch, &camera);
    studio_draw(room, &(dio_capture_options){.depth = true});
}

static void a_billboard_faces_the_camera_and_shows_the_part_for_its_side(void **state) {
    studio *room = studio_begin(state);
    dio_part parts[4];
    for (uint32_t i = 0; i < 4; i++) {
        dio_material_data shade = {.unlit = true, .base_color = {0.25f * (float)i, 1, 0, 1}};
        parts[i] = (dio_part){.count = 3, .material = dio_add_material(room->batch, &shade)};
    }
    dio_mesh_data views = {.vertex_count = 3,
                           .positions = (const float[]){0, 0, 0, 2, 0, 0, 0, 2, 0},
                           .part_count = 4,
                           .parts = parts};
    dio_set_instance(room->batch, 99,
                     &(dio_instance){.mesh = dio_add_mesh(room->batch, &views),
                                     .rotation = {0, 1, 0, 1}, // Its +X is the world's -Z.
                                     .facing = DIO_FACING_UPRIGHT,
                                     .part_per_view = true});
    for (int view = 0; view < 4; view++) {
        double angle = M_PI / 2 * (view + 1) + 0.6;
        look_from(room, 4 * cos(angle), 0, -4 * sin(angle));
        assert_color(studio_color(room, 36, 28), level_of(0.25 * view), 255, 0, 1);
        assert_color(studio_color(room, 28, 28), 0, 0, 0, 0);
        assert_near(*floats_at(&room->frame.depth, 42, 30), 4, 1e-4);
    }
}

static void what_is_in_front_or_untested_shows_through_nearer_walls(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &WHITE, (dio_instance){.position = {0, 0, 3}});
    studio_add(room, room->quad, &RED, (dio_instance){.depth_rule = DIO_DEPTH_RULE_IN_FRONT});
    studio_add(room, room->quad, &WHITE,
               (dio_instance){.position = {0, 0, -1},
                              .scale = {2, 2, 2},
                              .depth_rule = DIO_DEPTH_RULE_IN_FRONT,
                              .tint = {0, 0.5f, 0, 1}});
    studio_add(room, room->quad, &WHITE,
               (dio_instance){.position = {0, 0, -4},
                              .scale = {0.5f, 0.5f, 1},
                              .depth_rule = DIO_DEPTH_RULE_UNTESTED,
                              .tint = {0, 0, 1, 1}});
    look_from(room, 0, 0, 4);
    assert_color(studio_color(room, 32, 32), 0, 0, 255, 0);
    assert_color(studio_color(room, 38, 32), 255, 0, 0, 0);
    assert_color(studio_color(room, 42, 32), 0, level_of(0.5), 0, 1);
    assert_color(studio_color(room, 60, 32), 255, 255, 255, 0);
    assert_near(*floats_at(&room->frame.depth, 38, 32), 4, 1e-4);
}

// From 4 m away, each metre is 8 pixels, and the eye is at row 32.
static void a_standing_thing_is_hidden_by_walls_but_not_by_its_floor_or_ceiling(void **state) {
    studio *room = studio_begin(state);
    for (int side = -1; side <= 1; side += 2) {
        studio_add(room, room->quad, &WHITE,
                   (dio_instance){.position = {0, side, 0},
                                  .rotation = {(float)side, 0, 0, 1},
                                  .scale = {9, 9, 9}});
    }
    studio_add(room, room->quad, &WHITE,
               (dio_instance){.position = {1.1, 0, 0.2}, .scale = {1, 9, 1}});
    studio_add(
        room, room->quad, &RED,
        (dio_instance){
            .scale = {2, 2, 2}, .depth_rule = DIO_DEPTH_RULE_STANDING, .floor = -1, .ceiling = 1});
    look_from(room, 0, 0, 4);
    for (uint32_t y = 14; y < 50; y++) {
        assert_near(studio_color(room, 24, y)[1], y >= 16 && y < 48 ? 0 : 255, 0);
    }
    assert_color(studio_color(room, 40, 32), 255, 255, 255, 0);
}

static void swelling_moves_a_surface_along_its_normals(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->ball, &WHITE, (dio_instance){.swell = 0.5f});
    look_from(room, 0, 0, 4);
    assert_near(*floats_at(&room->frame.depth, 32, 32), 2.5, 0.02);
}

static void a_smear_shows_darkened_rows_from_above_and_below(void **state) {
    studio *room = studio_begin(state);
    studio_add(room, room->quad, &WHITE, (dio_instance){.position = {0, 1, -1}});
    studio_add(room, room->quad, &(dio_material_data){.blend = DIO_BLEND_SMEAR}, (dio_instance){0});
    studio_draw(room, NULL);
    int from_above = 0;
    for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
        assert_near(studio_color(room, x, 10)[0], 188, 22);
        assert_int_equal(studio_color(room, x, 33)[0], 0);
        from_above += studio_color(room, x, 32)[0] > 0;
    }
    assert_near(from_above, 32, 16);
}

static void the_screen_has_gamma_a_viewport_tall_pixels_and_blocks(void **state) {
    studio *room = studio_begin(state);
    dio_set_environment(room->batch, &(dio_environment){.background_color = {0.25f, 0.25f, 0.25f}});
    dio_set_effects(room->batch, &(dio_effects){.gamma = 2, .contrast = 0.8f, .brightness = 0.1f});
    studio_add(room, room->quad, &WHITE, (dio_instance){.scale = {0.625f, 0.625f, 1}});
    dio_camera camera = {.position = {0, 0, 10},
                         .projection = DIO_PROJECTION_ORTHOGRAPHIC,
                         .viewport = {0.5f, 0, 0.5f, 0.5f},
                         .pixel_aspect = 2};
    dio_set_camera(room->batch, &camera);
    studio_draw(room, NULL);
    for (uint32_t i = 0; i < STUDIO_SIDE; i++) {
        double across = i >= 43 && i < 53 ? 229.5 : 127.5;
        double down = i >= 6 && i < 26 ? 229.5 : 127.5;
        assert_near(studio_color(room, i, 16)[0], i < 32 ? 0 : across, 1);
        assert_near(studio_color(room, 48, i)[0], i < 32 ? down : 0, 1);
    }
    camera.blocks[0] = camera.blocks[1] = 4;
    dio_set_camera(room->batch, &camera);
    studio_draw(room, NULL);
    for (uint32_t x = 32; x < STUDIO_SIDE; x++) {
        assert_near(studio_color(room, x, 16)[0], x >= 40 && x < 56 ? 229.5 : 127.5, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_billboard_faces_the_camera_and_shows_the_part_for_its_side),
        cmocka_unit_test(what_is_in_front_or_untested_shows_through_nearer_walls),
        cmocka_unit_test(a_standing_thing_is_hidden_by_walls_but_not_by_its_floor_or_ceiling),
        cmocka_unit_test(swelling_moves_a_surface_along_its_normals),
        cmocka_unit_test(a_smear_shows_darkened_rows_from_above_and_below),
        cmocka_unit_test(the_screen_has_gamma_a_viewport_tall_pixels_and_blocks),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
