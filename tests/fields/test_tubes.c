#include "support/studio.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static const double PIXEL = 2.0 / STUDIO_SIDE;
static const dio_capture_options MEASURES = {.depth = true, .ids = true, .no_color = true};

static dio_tubes show(studio *room, const dio_tube_field *field, dio_instance instance) {
    instance.tubes = dio_add_tubes(room->batch, field);
    instance.label = 1;
    studio_add(room, (dio_mesh){0}, &(dio_material_data){0}, instance);
    return instance.tubes;
}

static void write_level(studio *room, dio_tubes tubes, uint64_t number, float value) {
    dio_update_tubes(room->batch, tubes, &(dio_tube_column){number, 2, (float[]){value, value}});
}

static bool is_covered(const studio *room, uint32_t column, uint32_t row) {
    return *(const uint32_t *)floats_at(&room->frame.ids, column, row);
}

// In the form of Hermite, with the ends repeated.
static double spline_at(const double amplitudes[5], double place) {
    int i = (int)fmin(place, 3);
    double t = place - i;
    double from = (amplitudes[i + 1] - amplitudes[i > 0 ? i - 1 : 0]) / 2;
    double to = (amplitudes[i < 3 ? i + 2 : 4] - amplitudes[i]) / 2;
    return amplitudes[i] + (amplitudes[i + 1] - amplitudes[i]) * t * t * (3 - 2 * t) +
           from * t * (1 - t) * (1 - t) - to * t * t * (1 - t);
}

static double distance_to_spline(const double amplitudes[5], double x, double y) {
    double nearest = INFINITY;
    for (int i = 0; i <= 200; i++) {
        double height = 0.5 * spline_at(amplitudes, i / 50.0);
        nearest = fmin(nearest, hypot(1.6 * (i / 200.0 - 0.5) - x, height - y));
    }
    return nearest;
}

static void depths_follow_a_ball_along_the_spline(void **state) {
    const double radius = 0.15;
    const double amplitudes[] = {0, 0.25, 1, 0.5625, 0.25}; // Over the largest value, and squared.
    studio *room = studio_begin(state);
    dio_tube_field field = {.row_count = 5,
                            .size = {1.6f, 0.5f, 2},
                            .normalize = true,
                            .power = 2,
                            .radius = (float)radius};
    dio_update_tubes(room->batch, show(room, &field, (dio_instance){0}),
                     &(dio_tube_column){0, 5, (float[]){0, 4, 8, 6, 4}});
    studio_draw(room, &MEASURES);
    for (uint32_t row = 0; row < STUDIO_SIDE; row++) {
        for (uint32_t column = 0; column < STUDIO_SIDE; column++) {
            double apart =
                distance_to_spline(amplitudes, (column + 0.5) * PIXEL - 1, 1 - (row + 0.5) * PIXEL);
            if (is_covered(room, column, row)) {
                double z = 10 - *floats_at(&room->frame.depth, column, row);
                assert_near(hypot(apart, z - 1), radius, 0.75 * PIXEL);
            } else {
                assert_true(apart > radius - 0.75 * PIXEL);
            }
        }
    }
}

// Seen from above, the four places lie 16 pixels apart, with the newest at the bottom.
static dio_tubes begin_rack(studio *room, uint32_t budget) {
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 10, 0},
                                              .rotation = {-1, 0, 0, 1},
                                              .projection = DIO_PROJECTION_ORTHOGRAPHIC});
    dio_tube_field field = {4, 2, {1, 1, 1.5f}, .radius = 0.1f, .budget = budget};
    return show(room, &field, (dio_instance){0});
}

// From the newest; a negative one is absent.
static void assert_levels(studio *room, const double levels[4]) {
    studio_draw(room, &MEASURES);
    for (uint32_t age = 0; age < 4; age++) {
        uint32_t row = 56 - 16 * age;
        assert_int_equal(is_covered(room, 32, row), levels[age] >= 0);
        if (levels[age] >= 0) {
            assert_near(10 - *floats_at(&room->frame.depth, 32, row), levels[age] + 0.1, PIXEL / 2);
        }
    }
}

static void columns_roll_back_and_unwritten_ones_are_not_drawn(void **state) {
    studio *room = studio_begin(state);
    dio_tubes tubes = begin_rack(room, 0);
    assert_levels(room, (double[]){-1, -1, -1, -1});
    write_level(room, tubes, 0, 0.2f);
    assert_levels(room, (double[]){0.2, -1, -1, -1});
    write_level(room, tubes, 2, 0.4f);
    assert_levels(room, (double[]){0.4, -1, 0.2, -1});
    write_level(room, tubes, 2, 0.6f);
    write_level(room, tubes, 3, 0.8f);
    assert_levels(room, (double[]){0.8, 0.6, -1, 0.2});
    write_level(room, tubes, 5, 1);
    write_level(room, tubes, 1, 0.5f); // Too late.
    assert_levels(room, (double[]){1, -1, 0.8, 0.6});
    dio_set_tubes(room->batch, tubes, &(dio_tube_field){4, 3});
    assert_levels(room, (double[]){-1, -1, -1, -1});
}

static void the_budget_cuts_the_oldest_columns(void **state) {
    studio *room = studio_begin(state);
    dio_tubes tubes = begin_rack(room, 3);
    for (int i = 0; i < 9; i++) {
        write_level(room, tubes, i, 0.1f * (float)i);
    }
    assert_levels(room, (double[]){0.8, 0.7, 0.6, -1});
    dio_stats stats;
    dio_get_stats(room->target, &stats);
    assert_int_equal(stats.tube_segments_asked, 4);
    assert_int_equal(stats.tube_segments_drawn, 3);
    assert_int_equal(stats.tube_segments_cut, 1);
}

static void tubes_glow_in_the_colour_of_their_ramp(void **state) {
    studio *room = studio_begin(state);
    dio_tube_field field = {
        .row_count = 2, .radius = 0.1f, .ramp = {2, (float[]){1, 0, 0, 0, 0, 1}}};
    write_level(room, show(room, &field, (dio_instance){.glow = 0.5f}), 0, 0.25f);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 24), level_of(0.375), 0, level_of(0.125), 2);
}

static void a_recording_brings_back_columns_and_heights(void **state) {
    studio *room = studio_begin(state);
    dio_tubes tubes = begin_rack(room, 0);
    dio_height_data mound = {
        {0.2f, 0.2f}, .brush_count = 1, .brushes = &(dio_brush){.amplitude = 0.3f}};
    dio_set_instance(room->batch, ++room->last_key,
                     &(dio_instance){.height_field = dio_add_height_field(room->batch, &mound)});
    write_level(room, tubes, 6, 0.2f);
    studio_draw(room, &MEASURES);
    char path[] = "/tmp/diorama-tubes-XXXXXX.dio";
    assert_int_equal(close(mkstemps(path, 4)), 0);
    dio_error error;
    assert_ok(dio_record_start(room->target, path, &error), error);
    write_level(room, tubes, 8, 0.4f);
    studio_draw(room, &MEASURES);
    assert_ok(dio_record_stop(room->target, &error), error);
    dio_clear(room->batch);
    assert_levels(room, (double[]){-1, -1, -1, -1});
    assert_ok(dio_load_recording(room->target, path, NULL, &error), error);
    unlink(path);
    assert_levels(room, (double[]){0.4, -1, 0.2, -1});
    assert_near(*floats_at(&room->frame.depth, 32, 32), 9.7, 0.01);
}

static void extreme_fields_leave_the_rest_of_the_picture(void **state) {
    studio *room = studio_begin(state);
    // In perspective, since orthographic depth is shared out over the whole scene.
    dio_set_camera(room->batch, &(dio_camera){.position = {0, 0, 10}});
    const dio_tube_field racks[] = {{1, 2, {1e-6f, 1e9f, 1e-6f}, .range = {1, 1}, .radius = 1e-9f},
                                    {1, 2, {1e9f, 1e-6f, 1e9f}, .power = 100, .radius = 1}};
    const dio_brush brushes[] = {{{3e38f, 0}, 3e38f, .amplitude = -1e12f, .frequency = 3e38f},
                                 {.radius = 1e-9f, .amplitude = -1e12f, .waves = 4096}};
    for (int i = 0; i < 2; i++) {
        dio_instance below = {.position = {0, -3, -5}, .scale = {1, 1, i ? DIO_ZERO : 1}};
        dio_update_tubes(room->batch, show(room, &racks[i], below),
                         &(dio_tube_column){UINT64_MAX, 2, (float[]){-3e38f, 3e38f}});
        dio_height_data land = {{1e-6f, 1}, (float)i, 2, brushes, .ramp_range = {1, 1}};
        below.height_field = dio_add_height_field(room->batch, &land);
        dio_set_instance(room->batch, ++room->last_key, &below);
    }
    studio_add(room, room->quad, &(dio_material_data){.unlit = true},
               (dio_instance){.depth_rule = DIO_DEPTH_RULE_UNTESTED});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 32), 255, 255, 255, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depths_follow_a_ball_along_the_spline),
        cmocka_unit_test(columns_roll_back_and_unwritten_ones_are_not_drawn),
        cmocka_unit_test(the_budget_cuts_the_oldest_columns),
        cmocka_unit_test(tubes_glow_in_the_colour_of_their_ramp),
        cmocka_unit_test(a_recording_brings_back_columns_and_heights),
        cmocka_unit_test(extreme_fields_leave_the_rest_of_the_picture),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
