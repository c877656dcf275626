#include "support/test.h"

#include <stdatomic.h>
#include <string.h>

#include "base/error.h"
#include "base/id_map.h"
#include "base/pool.h"
#include "base/reader.h"
#include "base/transform.h"

static void an_id_map_agrees_with_a_plain_array(void **state) {
    (void)state;
    enum {
        IDS = 500
    };
    uint32_t expected[IDS];
    memset(expected, 0xFF, sizeof expected);
    id_map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 50000; step++) {
        uint32_t index = random_below(&seed, IDS);
        if (random_below(&seed, 2)) {
            expected[index] = random_below(&seed, 1000);
            assert_true(id_map_put(&map, index + 1, expected[index]));
        } else {
            expected[index] = ID_MAP_ABSENT;
            id_map_remove(&map, index + 1);
        }
        index = random_below(&seed, IDS);
        assert_int_equal(id_map_get(&map, index + 1), expected[index]);
    }
    id_map_free(&map);
}

static void count_step(void *context, size_t index, uint32_t worker) {
    atomic_int *counts = context;
    counts[index] += worker < 4 ? 1 : 1000;
}

static void a_pool_runs_every_step_once(void **state) {
    (void)state;
    pool *workers = pool_new(4);
    static atomic_int counts[64];
    for (int round = 0; round < 500; round++) {
        pool_for(workers, 64, count_step, counts);
    }
    pool_free(workers);
    for (int i = 0; i < 64; i++) {
        assert_int_equal(counts[i], 500);
    }
}

static void a_reader_stops_at_the_end(void **state) {
    (void)state;
    reader input = reader_of("\x01\x02\x03", 3);
    assert_int_equal(read_u16(&input), 0x0201);
    assert_int_equal(read_u16(&input), 0);
    assert_int_equal(read_u8(&input), 0);
    assert_true(input.failed);
}

static void messages_hold_no_control_characters(void **state) {
    (void)state;
    dio_error error;
    error_set(&error, DIO_BAD_FILE, "%s", "a\x1b[2J\xc2\x9b\n");
    error_prefix(&error, "%s", "模型.glb");
    assert_string_equal(error.message, "模型.glb: a?[2J???");
    assert_string_equal(dio_code_name(error.code), "BAD_FILE");
    error_set(&error, DIO_BAD_FILE, "%s", "\xE6");
    assert_string_equal(error.message, "?");
}

static void a_transform_survives_being_taken_apart(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        double position[3];
        float rotation[4];
        float scale[3];
        for (int i = 0; i < 4; i++) {
            rotation[i] = random_between(&seed, -1, 1);
            position[i % 3] = random_between(&seed, -9, 9);
            scale[i % 3] = random_between(&seed, 0.5f, 2) * (random_below(&seed, 2) ? 1.f : -1.f);
        }
        affine before = affine_from_parts(position, rotation, scale);
        affine_to_parts(&before, position, rotation, scale);
        affine after = affine_from_parts(position, rotation, scale);
        affine inverse = affine_inverse(&after);
        dvec3 point = affine_point(&inverse, affine_point(&before, (dvec3){1, 2, 3}));
        assert_near(dvec3_length(dvec3_sub(point, (dvec3){1, 2, 3})), 0, 1e-4);
    }
}

static void facing_points_minus_z_along_any_direction(void **state) {
    (void)state;
    const dvec3 directions[] = {{0, -1, 0}, {0, 1, 0}, {0, 0, 1}, {0.6, 0, -0.8}};
    for (int i = 0; i < 4; i++) {
        float rotation[4];
        quaternion_facing(directions[i], (dvec3){0, 1, 0}, rotation);
        affine turned = affine_from_parts((double[3]){0}, rotation, (float[3]){1, 1, 1});
        assert_near(dvec3_dot(dvec3_widen(turned.z), directions[i]), -1, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_map_agrees_with_a_plain_array),
        cmocka_unit_test(a_pool_runs_every_step_once),
        cmocka_unit_test(a_reader_stops_at_the_end),
        cmocka_unit_test(messages_hold_no_control_characters),
        cmocka_unit_test(a_transform_survives_being_taken_apart),
        cmocka_unit_test(facing_points_minus_z_along_any_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
