#include "scene/stage.h"

#include <math.h>

#include "base/limits.h"
#include "scene/fields.h"

static const dio_tubes TUBES = {100};
static const dio_height_field HEIGHTS = {101};

static void write_column(const stage *set, uint64_t number, uint32_t count) {
    dio_update_tubes(set->batch, TUBES, &(dio_tube_column){number, count, (float[]){1, 2, 3}});
}

static void add_fields(stage *set) {
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){4, 3});
    write_column(set, 5, 3);
    write_column(set, 7, 3);
    dio_set_height_field(set->batch, HEIGHTS,
                         &(dio_height_data){.brush_count = 1, .brushes = &(dio_brush){{1, 2}}});
    dio_set_instance(set->batch, 1, &(dio_instance){.tubes = TUBES});
    dio_set_instance(set->batch, 2, &(dio_instance){.height_field = HEIGHTS});
    stage_commit(set);
}

static void a_snapshot_keeps_fields_that_were_released(void **fixture) {
    stage *set = *fixture;
    add_fields(set);
    dio_release_tubes(set->batch, TUBES);
    dio_release_height_field(set->batch, HEIGHTS);
    stage_commit(set);
    scene_snapshot(set->state, set->batch);
    scene *copy = scene_new();
    dio_error error;
    assert_ok(scene_apply(copy, set->batch, &error), error);
    const scene_column *columns = scene_columns_of(copy, TUBES.id);
    assert_true(!columns[0].column && !columns[2].column);
    assert_int_equal(columns[1].column->number, 5);
    assert_near(columns[3].column->values[2], 3, 0);
    assert_near(scene_height_field_of(copy, HEIGHTS.id)->brushes[0].position[1], 2, 0);
    scene_free(copy);
}

static void columns_last_while_the_shape_does(void **fixture) {
    stage *set = *fixture;
    add_fields(set);
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){4, 3, .radius = 2});
    stage_commit(set);
    assert_non_null(scene_columns_of(set->state, TUBES.id)[1].column);
    write_column(set, 9, 3);
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){4, 2});
    write_column(set, 2, 2);
    stage_commit(set);
    assert_null(scene_columns_of(set->state, TUBES.id)[1].column);
    assert_int_equal(scene_columns_of(set->state, TUBES.id)[2].column->count, 2);
}

static void a_new_field_under_a_released_handle_has_no_columns(void **fixture) {
    stage *set = *fixture;
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){4, 3});
    write_column(set, 1, 3);
    dio_release_tubes(set->batch, TUBES);
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){4, 3});
    write_column(set, 2, 3);
    stage_commit(set);
    assert_null(scene_columns_of(set->state, TUBES.id)[1].column);
    assert_non_null(scene_columns_of(set->state, TUBES.id)[2].column);
}

static void bad_values_are_refused_and_change_nothing(void **fixture) {
    stage *set = *fixture;
    add_fields(set);
    size_t size = 0;
    void *before = stage_snapshot(set->state, &size);
    dio_set_tubes(set->batch, (dio_tubes){102}, &(dio_tube_field){0});
    write_column(set, 8, 3);
    write_column(set, 9, 2);
    stage_assert_refused(set, DIO_BAD_VALUE, "row_count, 3");
    dio_update_tubes(set->batch, TUBES, &(dio_tube_column){8, 3, (float[]){1, NAN, 3}});
    stage_assert_refused(set, DIO_NOT_FINITE, "values");
    dio_update_tubes(set->batch, (dio_tubes){HEIGHTS.id}, &(dio_tube_column){8, 2, (float[2]){0}});
    stage_assert_refused(set, DIO_BAD_KEY, "must name a tube field");
    dio_set_tubes(set->batch, TUBES, &(dio_tube_field){.row_count = 1});
    stage_assert_refused(set, DIO_BAD_VALUE, "row_count");
    dio_set_height_field(
        set->batch, HEIGHTS,
        &(dio_height_data){.brush_count = 1, .brushes = &(dio_brush){.radius = -1}});
    stage_assert_refused(set, DIO_BAD_VALUE, "radius");
    dio_set_height_field(set->batch, HEIGHTS, &(dio_height_data){.brush_count = LIMIT_BRUSHES + 1});
    stage_assert_refused(set, DIO_PAST_LIMIT, "brush_count");
    dio_set_instance(set->batch, 1, &(dio_instance){.height_field = HEIGHTS, .tubes = TUBES});
    stage_assert_refused(set, DIO_BAD_VALUE, "can show only one");
    stage_assert_snapshot(set->state, before, size);
    dio_free(before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_snapshot_keeps_fields_that_were_released),
        STAGE_TEST(columns_last_while_the_shape_does),
        STAGE_TEST(a_new_field_under_a_released_handle_has_no_columns),
        STAGE_TEST(bad_values_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
