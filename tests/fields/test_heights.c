#include "support/studio.h"

#include <math.h>

static const double PIXEL = 2.0 / STUDIO_SIDE;
static const dio_capture_options DEPTH = {.depth = true, .no_color = true};

// From 10 m up, with +X to the right and +Z down.
static studio *begin_above(void **state) {
    studio *room = studio_begin(state);
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 10, 0},
                                              .rotation = {-1, 0, 0, 1},
                                              .projection = DIO_PROJECTION_ORTHOGRAPHIC});
    return room;
}

static dio_height_field show(studio *room, const dio_height_data *data) {
    dio_instance ground = {.height_field = dio_add_height_field(room->batch, data)};
    studio_add(room, (dio_mesh){0}, &(dio_material_data){.unlit = true}, ground);
    return ground.height_field;
}

static double place_of(uint32_t pixel) {
    return (pixel + 0.5) * PIXEL - 1;
}

static double height_at(const studio *room, uint32_t column, uint32_t row) {
    return 10 - *floats_at(&room->frame.depth, column, row);
}

static double bump(double q, double falloff) {
    return q < 1 ? pow(1 - q * q, falloff) : 0;
}

static void depths_follow_the_brushes(void **state) {
    studio *room = begin_above(state);
    const dio_brush brushes[] = {
        {.position = {0.3f, -0.2f}, .radius = 0.7f, .amplitude = 0.4f},
        {{-0.3f, 0.2f}, 0.8f, .cross_radius = 0.4f, .rotation = 0.5f, -0.25f, .falloff = 3}};
    show(room, &(dio_height_data){.brush_count = 2, .brushes = brushes});
    studio_draw(room, &DEPTH);
    for (uint32_t row = 0; row < STUDIO_SIDE; row++) {
        for (uint32_t column = 0; column < STUDIO_SIDE; column++) {
            double x = place_of(column);
            double z = place_of(row);
            double along = (x + 0.3) * cos(0.5) - (z - 0.2) * sin(0.5);
            double across = (x + 0.3) * sin(0.5) + (z - 0.2) * cos(0.5);
            double expected = 0.4 * bump(hypot(x - 0.3, z + 0.2) / 0.7, 2) -
                              0.25 * bump(hypot(along / 0.8, across / 0.4), 3);
            assert_near(height_at(room, column, row), expected, PIXEL / 2);
        }
    }
}

static void a_ripple_moves_with_scene_time(void **state) {
    studio *room = begin_above(state);
    dio_brush ripple = {.amplitude = 0.1f, .waves = 1.5f, .frequency = 2};
    show(room, &(dio_height_data){.brush_count = 1, .brushes = &ripple});
    for (int step = 0; step < 3; step++) {
        dio_tick(room->batch, 0.1 * step);
        studio_draw(room, &DEPTH);
        for (uint32_t column = 0; column < STUDIO_SIDE; column++) {
            double q = hypot(place_of(column), place_of(36));
            assert_near(height_at(room, column, 36),
                        0.1 * bump(q, 2) * cos(2 * M_PI * (1.5 * q - 0.2 * step)), PIXEL / 2);
        }
    }
}

static void an_image_gives_heights_and_may_be_replaced(void **state) {
    studio *room = begin_above(state);
    uint8_t slope[8][8][4] = {0};
    for (int i = 0; i < 64; i++) {
        slope[i / 8][i % 8][0] = (uint8_t)(20 * (i % 8) + 10 * (i / 8));
    }
    dio_texture image = studio_add_texture(room, 8, 8, **slope);
    show(room, &(dio_height_data){.image = image, .image_height = 0.5f});
    studio_draw(room, &DEPTH);
    for (uint32_t i = 16; i < 48; i++) {
        double red = 20 * (4 * place_of(i) + 3.5) + 10 * (4 * place_of(20) + 3.5);
        assert_near(height_at(room, i, 20), 0.5 * red / 255, 1e-3);
    }
    dio_set_texture(
        room->batch, image,
        &(dio_texture_data){.width = 1, .height = 1, .byte_count = 4, .bytes = (uint8_t[4]){51}});
    studio_draw(room, &DEPTH);
    assert_near(height_at(room, 40, 20), 0.1, 1e-3);
}

static void a_sphere_is_round_and_raised_where_it_is_brushed(void **state) {
    studio *room = studio_begin(state);
    show(room, &(dio_height_data){.radius = 0.9f});
    studio_draw(room, &DEPTH);
    for (uint32_t i = 0; i < STUDIO_SIDE * STUDIO_SIDE; i++) {
        double out = hypot(place_of(i % STUDIO_SIDE), place_of(i / STUDIO_SIDE));
        if (out < 0.85) {
            assert_near(height_at(room, i % STUDIO_SIDE, i / STUDIO_SIDE), sqrt(0.81 - out * out),
                        PIXEL / 4);
        }
    }
    dio_brush hill = {.radius = 0.8f, .amplitude = 0.2f};
    show(room, &(dio_height_data){.radius = 0.9f, .brush_count = 1, .brushes = &hill});
    studio_draw(room, &DEPTH);
    assert_near(height_at(room, 32, 32), 1.1, PIXEL / 4);
}

// Back faces are not drawn, so a gap between tiles would show the backdrop.
static void tiles_of_different_levels_leave_no_cracks(void **state) {
    enum {
        SIDE = 256,
        COUNT = 300
    };
    studio *room = studio_begin(state);
    uint64_t seed = 11;
    dio_brush brushes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        brushes[i] = (dio_brush){{random_between(&seed, -40, 40), random_between(&seed, -40, 40)},
                                 random_between(&seed, 1, 6),
                                 .amplitude = random_between(&seed, -1, 1)};
    }
    show(room, &(dio_height_data){.size = {400, 400}, .brush_count = COUNT, .brushes = brushes});
    dio_error error;
    assert_ok(dio_resize(room->target, SIDE, SIDE, &error), error);
    for (int view = 0; view < 4; view++) {
        dio_camera camera = {.fov = 1};
        dio_camera_look_at(&camera, (double[]){10 * cos(2 * view), 7.1, 10 * sin(2 * view)},
                           (double[3]){0}, NULL);
        dio_set_camera(room->batch, &camera);
        studio_draw(room, NULL);
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            assert_int_equal(studio_color(room, i % SIDE, i / SIDE)[0], 255);
        }
    }
}

static void an_instance_moves_hides_and_trades_its_field_for_a_mesh(void **state) {
    studio *room = begin_above(state);
    dio_instance ground = {.height_field = show(room, &(dio_height_data){.size = {2, 2}}),
                           .label = 7};
    dio_capture_options ids = {.depth = true, .ids = true, .no_color = true};
    const dio_instance steps[] = {
        {.height_field = ground.height_field, .label = 7, .position = {0, 2, 0}},
        {.height_field = ground.height_field, .label = 7, .hidden = true},
        ground,
        {.mesh = room->ball, .label = 8},
        ground,
        {.label = 0}};
    const double heights[] = {2, 0, 0, 1, 0, 0};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        dio_set_instance(room->batch, room->last_key, &steps[i]);
        studio_draw(room, &ids);
        uint32_t label = *(const uint32_t *)floats_at(&room->frame.ids, 32, 32);
        assert_int_equal(label, steps[i].hidden ? 0 : steps[i].label);
        if (label) {
            assert_near(height_at(room, 32, 32), heights[i], 0.01);
        }
    }
}

static void a_hill_casts_a_shadow_and_a_ramp_colours_it(void **state) {
    studio *room = begin_above(state);
    dio_brush hill = {.radius = 0.3f, .amplitude = 0.6f};
    dio_height_data data = {.brush_count = 1,
                            .brushes = &hill,
                            .ramp = {2, (float[]){1, 0, 0, 0, 1, 0}},
                            .ramp_range = {0.1f, 0.3f}};
    studio_add(room, (dio_mesh){0}, &(dio_material_data){.roughness = 1},
               (dio_instance){.height_field = dio_add_height_field(room->batch, &data)});
    studio_add_light(room, (dio_light){.intensity = 4, .direction = {1, -0.6f, 0}});
    dio_set_effects(room->batch, &(dio_effects){.shadows = true, .shadow_size = 256});
    studio_draw(room, NULL);
    assert_true(studio_color(room, 12, 32)[0] > 150 && studio_color(room, 12, 32)[1] < 60);
    assert_true(studio_color(room, 29, 32)[1] > 150 && studio_color(room, 29, 32)[0] < 90);
    assert_true(studio_color(room, 48, 32)[0] < 10);
}

static void rays_meet_it(void **state) {
    studio *room = begin_above(state);
    studio_need_rays(room);
    show(room, &(dio_height_data){.brush_count = 1, .brushes = &(dio_brush){.amplitude = 0.5f}});
    studio_draw(room, &DEPTH);
    dio_ray ray = {{0.3, 5, 0.4}, {0, -1, 0}};
    dio_hit hit;
    dio_error error;
    assert_ok(dio_cast_rays(room->target, &ray, 1, &hit, &error), error);
    assert_int_equal(hit.instance, room->last_key);
    assert_near(hit.position[1], 0.5 * bump(0.5, 2), PIXEL / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depths_follow_the_brushes),
        cmocka_unit_test(a_ripple_moves_with_scene_time),
        cmocka_unit_test(an_image_gives_heights_and_may_be_replaced),
        cmocka_unit_test(a_sphere_is_round_and_raised_where_it_is_brushed),
        cmocka_unit_test(tiles_of_different_levels_leave_no_cracks),
        cmocka_unit_test(an_instance_moves_hides_and_trades_its_field_for_a_mesh),
        cmocka_unit_test(a_hill_casts_a_shadow_and_a_ramp_colours_it),
        cmocka_unit_test(rays_meet_it),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
