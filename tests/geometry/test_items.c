// The table of items as instances come, change and go.
#include "base/array.h"
#include "geometry/workshop.h"

#include <string.h>

// Its box is from -1 to 1.
static dio_mesh add_ball(workshop *shop) {
    dio_mesh_data sphere = workshop_sphere(shop, 1, 4, 2);
    return dio_add_mesh(shop->batch, &sphere);
}

static void place(workshop *shop, dio_key key, dio_mesh mesh, double x) {
    dio_set_instance(shop->batch, key, &(dio_instance){.mesh = mesh, .position = {x}});
}

static bool is_disturbed(const workshop *shop, double x) {
    size_t count = 0;
    const box *boxes = geometry_disturbed(shop->shapes, &count);
    assert_true(count <= 256);
    bool found = false;
    for (size_t i = 0; i < count; i++) {
        found |= box_distance(boxes[i], (dvec3){x, 0, 0}) == 0;
    }
    return found;
}

static void items_keep_their_slots_and_new_ones_take_the_lowest(void **state) {
    workshop *shop = *state;
    dio_mesh ball = add_ball(shop);
    for (dio_key key = 1; key <= 5; key++) {
        place(shop, key, ball, 0);
    }
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    dio_remove(shop->batch, 2);
    dio_remove(shop->batch, 4);
    dio_remove(shop->batch, 5);
    assert_int_equal(workshop_frame(shop, LEVELS_NOT_NEEDED)->count, 3);
    place(shop, 7, ball, 0);
    place(shop, 6, ball, 0);
    place(shop, 1, ball, 9);
    assert_int_equal(workshop_frame(shop, LEVELS_NOT_NEEDED)->count, 4);
    const dio_key expected[] = {1, 7, 3, 6};
    for (uint32_t item = 0; item < COUNT_OF(expected); item++) {
        assert_int_equal(geometry_item_source(shop->shapes, item).instance, expected[item]);
    }
}

static void flags_follow_the_transform_and_the_instance(void **state) {
    workshop *shop = *state;
    dio_mesh ball = add_ball(shop);
    const uint32_t plain = ITEM_VISIBLE | ITEM_CLOSED | ITEM_CASTS_SHADOW;
    const struct {
        float scale[3];
        bool hidden, no_shadow;
        uint32_t flags;
    } cases[] = {
        {{1, 2, 3}, .flags = plain},
        {{1, -1, 1}, .flags = plain | ITEM_MIRRORED},
        {{0, 0, 0}},
        {{1, 0, 1}, .flags = plain},
        {{3e38f, 3e38f, 3e38f}},
        {{1, 1, 1}, .no_shadow = true, .flags = ITEM_VISIBLE | ITEM_CLOSED},
        {{1, 1, 1}, .hidden = true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dio_instance instance = instance_defaults;
        instance.mesh = ball;
        memcpy(instance.scale, cases[i].scale, sizeof instance.scale);
        instance.hidden = cases[i].hidden;
        instance.no_shadow = cases[i].no_shadow;
        batch_add(shop->batch, OP_SET_INSTANCE, 1, &instance);
        const item_table *table = workshop_frame(shop, LEVELS_NOT_NEEDED);
        assert_int_equal(table->flags, cases[i].flags);
        assert_int_equal(FETCH(shop, ItemExtent, table->extents, 1)->flags, cases[i].flags);
        assert_int_equal(box_is_empty(table->bounds), !cases[i].flags);
        assert_int_equal(box_is_empty(table->caster_bounds), !(cases[i].flags & ITEM_CASTS_SHADOW));
    }
}

static void a_far_origin_keeps_its_micrometres_and_its_history(void **state) {
    workshop *shop = *state;
    dio_mesh ball = add_ball(shop);
    const double places[] = {5e6 + 0.123456, 5e6 + 0.654321, 5e6 + 0.654321};
    for (size_t frame = 0; frame < COUNT_OF(places); frame++) {
        if (frame < 2) {
            dio_set_instance(
                shop->batch, 1,
                &(dio_instance){.mesh = ball, .position = {places[frame]}, .label = 7});
        }
        workshop_frame(shop, LEVELS_NOT_NEEDED);
        Item item = workshop_item(shop, 0).item;
        assert_near((double)item.origin_high.x + item.origin_low.x, places[frame], 1e-7);
        const ItemHistory *before = FETCH(shop, ItemHistory, geometry_history(shop->shapes), 1);
        assert_near((double)before->origin_high.x + before->origin_low.x,
                    places[frame ? frame - 1 : 0], 1e-7);
        assert_int_equal(before->label, 7);
        assert_int_equal(before->vertices, item.vertices);
    }
}

static void a_changed_material_reaches_the_items_that_use_it(void **state) {
    workshop *shop = *state;
    dio_mesh ball = add_ball(shop);
    dio_material paint = dio_add_material(shop->batch, &(dio_material_data){0});
    place(shop, 1, ball, 0);
    dio_set_instance(shop->batch, 2,
                     &(dio_instance){.mesh = ball, .material = paint, .position = {10}});
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    uint32_t index = material_index(scene_slot_of(shop->source, paint.id));
    assert_true(geometry_uses_material(shop->shapes, index));
    for (int round = 1; round <= 2; round++) {
        dio_set_material(shop->batch, paint,
                         &(dio_material_data){.blend = DIO_BLEND_MASK,
                                              .alpha_cutoff = 0.25f * (float)round,
                                              .two_sided = true});
        workshop_frame(shop, LEVELS_NOT_NEEDED);
        assert_int_equal(workshop_item(shop, 1).item.material, index);
        assert_int_equal(workshop_item(shop, 1).extent.flags,
                         ITEM_VISIBLE | ITEM_CASTS_SHADOW | ITEM_MASKED | ITEM_TWO_SIDED);
        assert_false(workshop_item(shop, 0).extent.flags & ITEM_MASKED);
        assert_true(is_disturbed(shop, 10));
        assert_false(is_disturbed(shop, 0));
    }
    dio_remove(shop->batch, 2);
    assert_false(workshop_frame(shop, LEVELS_NOT_NEEDED)->flags & ITEM_MASKED);
    assert_false(geometry_uses_material(shop->shapes, index));
    assert_true(geometry_uses_material(shop->shapes, 0));
}

enum {
    MODEL_KEYS = 1500
};

// Each instance's place along x, which is NaN while it is absent.
static void assert_table_matches(workshop *shop, const double places[MODEL_KEYS]) {
    const item_table *table = geometry_items(shop->shapes);
    const Item *items = FETCH(shop, Item, table->items, table->count);
    const ItemExtent *extents = FETCH(shop, ItemExtent, table->extents, table->count);
    uint32_t visible = 0;
    for (uint32_t item = 0; item < table->count; item++) {
        if (extents[item].flags & ITEM_VISIBLE) {
            dio_key key = geometry_item_source(shop->shapes, item).instance;
            assert_near(items[item].origin_high.x, places[key - 1], 0);
            visible++;
        }
    }
    uint32_t present = 0;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < MODEL_KEYS; i++) {
        present += !isnan(places[i]);
        low = fmin(low, places[i] - 1);
        high = fmax(high, places[i] + 1);
    }
    assert_int_equal(visible, present);
    assert_int_equal(table->cluster_count, present);
    assert_near(table->bounds.low.x, low, 1e-6);
    assert_near(table->bounds.high.x, high, 1e-6);
}

static void the_table_follows_random_changes(void **state) {
    workshop *shop = *state;
    dio_mesh ball = add_ball(shop);
    double places[MODEL_KEYS];
    double before[MODEL_KEYS];
    for (size_t i = 0; i < MODEL_KEYS; i++) {
        places[i] = before[i] = NAN;
    }
    uint64_t seed = 3;
    for (int frame = 0; frame < 30; frame++) {
        for (int change = 0; change < (frame % 5 == 4 ? 900 : 12); change++) {
            uint32_t i = random_below(&seed, MODEL_KEYS);
            if (!isnan(places[i]) && random_below(&seed, 3) == 0) {
                places[i] = NAN;
                dio_remove(shop->batch, i + 1);
            } else {
                places[i] = random_between(&seed, -1e4f, 1e4f);
                place(shop, i + 1, ball, places[i]);
            }
        }
        workshop_frame(shop, LEVELS_NOT_NEEDED);
        assert_table_matches(shop, places);
        for (size_t i = 0; i < MODEL_KEYS; i++) {
            assert_true(places[i] == before[i] || isnan(places[i]) ||
                        is_disturbed(shop, places[i]));
            assert_true(places[i] == before[i] || isnan(before[i]) ||
                        is_disturbed(shop, before[i]));
            before[i] = places[i];
        }
    }
    workshop_frame(shop, LEVELS_NOT_NEEDED);
    size_t disturbed = 1;
    geometry_disturbed(shop->shapes, &disturbed);
    assert_int_equal(disturbed, 0);
}

static void memory_is_flat_as_meshes_and_poses_come_and_go(void **state) {
    workshop *shop = *state;
    uint64_t settled = 0;
    for (uint32_t round = 0; round < 60; round++) {
        dio_clear(shop->batch);
        for (uint32_t i = 1; i <= 4; i++) {
            dio_mesh_data sphere = workshop_sphere(shop, (float)(4 * round + i), 64, 32);
            dio_mesh mesh = dio_add_mesh(shop->batch, &sphere);
            dio_set_instance(shop->batch, i,
                             &(dio_instance){.mesh = mesh, .blend_mesh = mesh, .blend = 0.5f});
        }
        arena_free(&shop->memory);
        assert_int_equal(workshop_frame(shop, LEVELS_NOT_NEEDED)->count, 4);
        uint64_t bytes = gpu_allocated_bytes(shop->context.device);
        settled = round < 10 ? MAX(settled, bytes) : settled;
        assert_true(bytes <= settled);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_keep_their_slots_and_new_ones_take_the_lowest),
        cmocka_unit_test(flags_follow_the_transform_and_the_instance),
        cmocka_unit_test(a_far_origin_keeps_its_micrometres_and_its_history),
        cmocka_unit_test(a_changed_material_reaches_the_items_that_use_it),
        cmocka_unit_test(the_table_follows_random_changes),
        cmocka_unit_test(memory_is_flat_as_meshes_and_poses_come_and_go),
    };
    return workshop_run_tests(tests, COUNT_OF(tests));
}
