#include "import/models.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/blob.h"
#include "base/os/file.h"

static bool import_text(imported *result, const char *text) {
    return import_bytes(result, "a.field", text, strlen(text));
}

static const dio_height_data *ground_of(const imported *result) {
    return record_of(result, OP_SET_HEIGHT_FIELD, instance_of(result, 0)->height_field.id);
}

static const dio_height_data *import_ground(imported *result, const char *text) {
    assert_ok(import_text(result, text), result->error);
    return ground_of(result);
}

static void assert_brush_at(const dio_brush *brush, double x, double z, double degrees) {
    assert_near(brush->position[0], x, 1e-5);
    assert_near(brush->position[1], z, 1e-5);
    assert_near(brush->rotation, degrees * M_PI / 180, 1e-5);
}

static void domains_move_turn_and_scale_what_they_hold(void **state) {
    const dio_height_data *ground =
        import_ground(*state, "domain at 10 0 turn 90 scale 2\n domain at 1 0 scale 3\n"
                              "  height at 0 1 radius 2 across 1 amplitude -0.5 turn 10\n"
                              " end\nend\nripple at 1 2 waves 3 frequency 0.25 falloff 1");
    assert_int_equal(ground->brush_count, 2);
    const dio_brush *hill = ground->brushes;
    assert_brush_at(hill, 16, -2, 100);
    ASSERT_FLOATS(((float[]){hill->radius, hill->cross_radius, hill->amplitude, hill->waves}), 12,
                  6, -3, 0);
    const dio_brush *rings = hill + 1;
    assert_brush_at(rings, 1, 2, 0);
    ASSERT_FLOATS(((float[]){rings->waves, rings->frequency, rings->falloff}), 3, 0.25f, 1);
    assert_true(((imported *)*state)->model->follows_time);
}

static void a_plane_fits_its_stamps_and_a_sphere_is_measured_over_its_surface(void **state) {
    ASSERT_FLOATS(import_ground(*state, "height at -3 1 radius 2")->size, 10, 10);
    ASSERT_FLOATS(import_ground(*state, "ground size 3 4")->size, 3, 4);
    const dio_height_data *globe =
        import_ground(*state, "ground sphere 10\nheight at 20 0 turn 30\nheight at 0 5");
    assert_near(globe->radius, 10, 0);
    assert_brush_at(&globe->brushes[0], 2, 0, 30);
    assert_brush_at(&globe->brushes[1], 0, -0.5, 0);
}

static void colors_are_blended_by_height(void **state) {
    const dio_height_data *ground =
        import_ground(*state, "ground\ncolor height -1 rgb 255 0 0\ncolor height 0 rgb 0 255 0\n"
                              "color height 2 rgb 0 0 255");
    ASSERT_FLOATS(ground->ramp_range, -1, 2);
    size_t third = (ground->ramp.count - 1) / 3;
    ASSERT_FLOATS(ground->ramp.colors, 1, 0, 0);
    ASSERT_FLOATS(ground->ramp.colors + 3 * third, 0, 1, 0);
    ASSERT_FLOATS(ground->ramp.colors + 6 * third, 0, 0.5f, 0.5f);
}

static void recursion_follows_its_seed_and_keeps_its_upper_levels(void **state) {
    const dio_height_data *ground =
        import_ground(*state, "height radius 8 levels 1 children 3 gain 0.25 seed 1");
    assert_int_equal(ground->brush_count, 1 + 3);
    dio_brush last = ground->brushes[3];
    ASSERT_FLOATS(((float[]){last.radius, last.amplitude}), 4, 0.25f);
    assert_true(hypotf(last.position[0], last.position[1]) <= 8);
    ground = import_ground(*state, "height radius 8 levels 2 children 3 gain 0.25 seed 1");
    assert_int_equal(ground->brush_count, 1 + 3 + 9);
    ASSERT_FLOATS(ground->brushes[9].position, last.position[0], last.position[1]);
    ground = import_ground(*state, "height radius 8 levels 1 children 3 gain 0.25 seed 2");
    assert_true(ground->brushes[3].position[0] != last.position[0]);
}

// (1 - q²)² sums to 32π/105 over a ball of radius 1.
static void a_density_stamp_holds_what_its_formula_sums_to(void **state) {
    imported *result = *state;
    assert_ok(import_text(result, "cloud cells 32\ndensity at 5 6 altitude 7 radius 4 across 2 "
                                  "thickness 1 amplitude 3"),
              result->error);
    const dio_instance *cloud = instance_of(result, 0);
    const dio_volume_data *volume = record_of(result, OP_SET_VOLUME, cloud->volume.id);
    assert_memory_equal(cloud->position, ((double[]){5, 7, 6}), sizeof cloud->position);
    assert_memory_equal(volume->resolution, ((uint32_t[]){32, 8, 16}), sizeof volume->resolution);
    ASSERT_FLOATS(volume->size, 8, 2, 4);
    double sum = 0;
    for (uint32_t i = 0; i < volume->count; i++) {
        sum += volume->densities[i] * volume->extinction / 64.0;
    }
    assert_near(sum, 3 * 4 * 2 * 32 * M_PI / 105, 0.1);
}

static void how_a_file_was_saved_changes_nothing(void **state) {
    imported *result = *state;
    const char text[] = "\xEF\xBB\xBF\r\n# caf\xC3\xA9\r\n \t\r\n\theight\tat 1.5  2.5# hill\r\n\r";
    assert_ok(import_bytes(result, "A.FIELD", text, sizeof text - 1), result->error);
    assert_int_equal(ground_of(result)->brush_count, 1);
    assert_brush_at(ground_of(result)->brushes, 1.5, 2.5, 0);
}

static void mistakes_are_reported_by_line(void **state) {
    static const char *const CASES[][2] = {
        {"\r\n\n\rhill", "a.field: line 4: a line starts with"},
        {"height\nheight waves 2", "line 2: height has no setting \"waves\"; it has at, turn"},
        {"height at 1", "line 1: at needs two numbers, and the line ends"},
        {"height radius 1,5", "not \"1,5\""},
        {"height radius nan", "radius is nan, and must be from"},
        {"height levels 1.5", "must be a whole number"},
        {"height turn 1 turn 2", "turn is given twice"},
        {"height\nend", "line 2: there is no domain"},
        {"height\ndomain\ndomain\nend", "line 2: this domain has no end"},
        {"height\nground", "line 2: ground comes once"},
        {"ground size 1 1 sphere 1", "not both"},
        {"cloud\ncloud", "line 2: cloud comes only once"},
        {"color height 1\ncolor height 1", "line 2: its height must be above"},
        {"domain scale 1e6\nheight radius 1e6\nend", "line 2: a stamp's radius comes to"},
        {"# empty", "it shows nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(import_text(*state, CASES[i][0]));
        assert_refused(*state, DIO_BAD_FILE, CASES[i][1]);
    }
}

static void limits_refuse_before_the_work_is_done(void **state) {
    static const char *const CASES[][2] = {
        {"height levels 32 children 16384", "line 1: that makes"},
        {"height levels 13 children 2\nheight\nripple", "line 3: that makes 16385 stamps"},
        {"height levels 33 children 1", "levels is 33"},
        {"cloud cells 257", "cells is 257"},
        {"cloud cells 256\ndensity levels 1 children 99 shrink 1 spread 0", "fewer cells"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_false(import_text(*state, CASES[i][0]));
        assert_refused(*state, DIO_PAST_LIMIT, CASES[i][1]);
    }
    char deep[40 * 7 + 1];
    for (size_t i = 0; i < 40; i++) {
        snprintf(deep + 7 * i, 8, "domain\n");
    }
    assert_false(import_text(*state, deep));
    assert_refused(*state, DIO_PAST_LIMIT, "line 33: domains may lie 32 deep");
}

static void assert_loads_or_says_why(imported *result, const void *bytes, size_t size) {
    if (!import_bytes(result, "a.field", bytes, size)) {
        assert_true(result->error.code == DIO_BAD_FILE || result->error.code == DIO_PAST_LIMIT);
        assert_true(strstr(result->error.message, "a.field: line ") ||
                    strstr(result->error.message, "it shows nothing"));
    }
}

static void cut_and_damaged_files_load_or_get_a_message(void **state) {
    imported *result = *state;
    uint8_t *bytes = (uint8_t *)file_read(TESTS_FOLDER "/../examples/island.field", &result->error);
    assert_ok(bytes, result->error);
    uint32_t size = (uint32_t)blob_size(bytes);
    assert_ok(import_bytes(result, "a.field", bytes, size), result->error);
    assert_int_equal(result->model->node_count, 2);
    uint64_t seed = 11;
    for (uint32_t place = 1; place < size; place += 3) {
        assert_loads_or_says_why(result, bytes, place);
        uint8_t before = bytes[place];
        bytes[place] = (uint8_t)random_next(&seed);
        assert_loads_or_says_why(result, bytes, size);
        bytes[place] = before;
    }
    blob_release(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(domains_move_turn_and_scale_what_they_hold),
        IMPORT_TEST(a_plane_fits_its_stamps_and_a_sphere_is_measured_over_its_surface),
        IMPORT_TEST(colors_are_blended_by_height),
        IMPORT_TEST(recursion_follows_its_seed_and_keeps_its_upper_levels),
        IMPORT_TEST(a_density_stamp_holds_what_its_formula_sums_to),
        IMPORT_TEST(how_a_file_was_saved_changes_nothing),
        IMPORT_TEST(mistakes_are_reported_by_line),
        IMPORT_TEST(limits_refuse_before_the_work_is_done),
        IMPORT_TEST(cut_and_damaged_files_load_or_get_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
