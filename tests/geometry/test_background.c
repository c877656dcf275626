// Live frames go on while a large mesh's levels of detail are made.
#include <unistd.h>

#include "base/array.h"
#include "geometry/workshop.h"

// It has 16,384 triangles, and its one instance has the key 1.
static dio_mesh show_large_mesh(workshop *shop) {
    dio_mesh_data sphere = workshop_sphere(shop, 2, 128, 64);
    dio_mesh mesh = dio_add_mesh(shop->batch, &sphere);
    dio_set_instance(shop->batch, 1, &(dio_instance){.mesh = mesh});
    return mesh;
}

static bool has_levels_after(workshop *shop, level_timing timing) {
    workshop_frame(shop, timing);
    return workshop_item(shop, 0).shape.level_count > 1;
}

static void a_large_mesh_is_drawn_whole_and_then_gets_the_same_levels(void **state) {
    workshop *shop = *state;
    dio_mesh mesh = show_large_mesh(shop);
    assert_false(has_levels_after(shop, LEVELS_SOON));
    while (!has_levels_after(shop, LEVELS_SOON)) {
        usleep(2000);
    }
    fetched_item later = workshop_item(shop, 0);
    assert_clusters_hold(&later);

    dio_remove(shop->batch, 1);
    dio_release_mesh(shop->batch, mesh);
    workshop_frame(shop, LEVELS_NOW);
    show_large_mesh(shop);
    assert_true(has_levels_after(shop, LEVELS_NOW));
    fetched_item at_once = workshop_item(shop, 0);
    assert_int_equal(later.extent.flags, at_once.extent.flags);
    assert_memory_equal(later.shape.levels, at_once.shape.levels, sizeof later.shape.levels);
}

static void a_small_mesh_does_not_wait(void **state) {
    workshop *shop = *state;
    dio_mesh_data sphere = workshop_sphere(shop, 2, 32, 16);
    workshop_show(shop, &sphere);
    assert_true(has_levels_after(shop, LEVELS_SOON));
}

static void a_capture_waits_for_the_background(void **state) {
    workshop *shop = *state;
    show_large_mesh(shop);
    assert_false(has_levels_after(shop, LEVELS_SOON));
    assert_true(has_levels_after(shop, LEVELS_NOW));
}

static void so_does_a_mesh_that_gains_many_instances(void **state) {
    workshop *shop = *state;
    dio_mesh mesh = show_large_mesh(shop);
    assert_false(has_levels_after(shop, LEVELS_SOON));
    for (dio_key key = 2; key < 100; key++) {
        dio_set_instance(shop->batch, key, &(dio_instance){.mesh = mesh});
    }
    assert_true(has_levels_after(shop, LEVELS_SOON));
}

// The scene also ends while levels are being made.
static void a_mesh_can_be_replaced_meanwhile(void **state) {
    workshop *shop = *state;
    dio_mesh mesh = show_large_mesh(shop);
    assert_false(has_levels_after(shop, LEVELS_SOON));
    dio_release_mesh(shop->batch, mesh);
    dio_mesh_data larger = workshop_sphere(shop, 3, 128, 64);
    dio_set_instance(shop->batch, 1, &(dio_instance){.mesh = dio_add_mesh(shop->batch, &larger)});
    assert_near(workshop_frame(shop, LEVELS_SOON)->bounds.high.y, 3, 1e-6);
    fetched_item fetched = workshop_item(shop, 0);
    assert_clusters_hold(&fetched);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_mesh_is_drawn_whole_and_then_gets_the_same_levels),
        cmocka_unit_test(a_small_mesh_does_not_wait),
        cmocka_unit_test(a_capture_waits_for_the_background),
        cmocka_unit_test(so_does_a_mesh_that_gains_many_instances),
        cmocka_unit_test(a_mesh_can_be_replaced_meanwhile),
    };
    return workshop_run_tests(tests, COUNT_OF(tests));
}
