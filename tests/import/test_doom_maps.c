// What is seen where in a Doom map. Expected texels follow the rules of the Unofficial Doom Specs.
#include <math.h>

#include "import/wads.h"

enum {
    UPPER_UNPEGGED = 8,
    LOWER_UNPEGGED = 16,
};

static const side_sketch nothing = {.sector = NO_SECTOR};
static const int16_t middle_box[4] = {-64, -64, 64, 64};

// A room with sector 1 in its middle.
static map_sketch *sketch_island(int floor, int ceiling, int flags, side_sketch outside) {
    map_sketch *map = sketch_room("ROOF", 255);
    sketch_sector(map, floor, ceiling, "STEP", "ROOF", 255);
    sketch_box(map, middle_box, flags, (side_sketch){.sector = 1}, outside);
    return map;
}

static int color_ahead(const imported *result, double height) {
    return LOOK(result, -200, 0.5, height, 1, 0, 0).color;
}

static void assert_no_holes(const imported *result, double x, double y, double height) {
    uint64_t seed = 7;
    for (int i = 0; i < 1000; i++) {
        double direction[3];
        for (int axis = 0; axis < 3; axis++) {
            direction[axis] = random_between(&seed, -1, 1);
        }
        assert_non_null(look_along(result, (double[]){x, y, height}, direction).material);
    }
}

static void walls_hang_from_the_ceiling_or_stand_on_the_floor(void **state) {
    import_sketch(*state, sketch_room("ROOF", 255));
    assert_int_equal(color_ahead(*state, 117.5), 10);
    assert_int_equal(color_ahead(*state, 0.5), 27);
    assert_int_equal(LOOK(*state, 0, 0, 50, 0, 0, -1).color, FLOOR_COLOR);
    assert_int_equal(LOOK(*state, 0, 0, 50, 0, 0, 1).color, ROOF_COLOR);

    map_sketch *map = sketch_begin();
    sketch_sector(map, 0, 128, "FLOOR", "ROOF", 255);
    sketch_box(map, (int16_t[]){-256, -256, 256, 256}, LOWER_UNPEGGED,
               (side_sketch){.middle = "rows", .y_offset = -5}, nothing);
    import_sketch(*state, map);
    assert_int_equal(color_ahead(*state, 0.5), 94);
}

static void upper_and_lower_textures_follow_their_pegs(void **state) {
    side_sketch outside = {.upper = "ROWS", .lower = "ROWS"};
    import_sketch(*state, sketch_island(24, 96, 0, outside));
    assert_int_equal(color_ahead(*state, 23.5), 0);
    assert_int_equal(color_ahead(*state, 96.5), 99);
    import_sketch(*state, sketch_island(24, 96, UPPER_UNPEGGED | LOWER_UNPEGGED, outside));
    assert_int_equal(color_ahead(*state, 23.5), 4);
    assert_int_equal(color_ahead(*state, 96.5), 31);
}

// The island's west side runs from y = 64 on the viewer's left.
static void textures_are_composed_of_patches_and_read_left_to_right(void **state) {
    import_sketch(*state,
                  sketch_island(100, 128, 0, (side_sketch){.lower = "MIXED", .x_offset = 2}));
    assert_int_equal(LOOK(*state, -200, 63.5, 89.5, 1, 0, 0).color, 206);
    assert_int_equal(LOOK(*state, -200, 54.5, 82.5, 1, 0, 0).color, 215);
    assert_int_equal(LOOK(*state, -200, 53.5, 82.5, 1, 0, 0).color, 17);
    assert_int_equal(LOOK(*state, -200, 63.5, 81.5, 1, 0, 0).color, 18);
}

static void a_middle_texture_has_gaps_and_is_drawn_once(void **state) {
    import_sketch(*state, sketch_island(0, 128, 0, (side_sketch){.middle = "GRATE"}));
    assert_near(LOOK(*state, -200, 0, 124, 1, 0, 0).distance, 136, 1e-3);
    assert_near(LOOK(*state, -200, 0, 116, 1, 0, 0).distance, 456, 1e-3);
    assert_near(LOOK(*state, -200, 0, 92, 1, 0, 0).distance, 456, 1e-3);
    import_sketch(*state, sketch_island(10, 128, LOWER_UNPEGGED, (side_sketch){.middle = "GRATE"}));
    assert_near(LOOK(*state, -200, 0, 41, 1, 0, 0).distance, 136, 1e-3);
    assert_near(LOOK(*state, -200, 0, 124, 1, 0, 0).distance, 456, 1e-3);
}

static void walls_along_the_axes_are_a_level_darker_or_brighter(void **state) {
    import_sketch(*state, sketch_room("ROOF", 160));
    assert_near(LOOK(*state, 0, 0, 50, 1, 0, 0).material->light_offset, 16 / 256.0, 1e-6);
    assert_near(LOOK(*state, 0, 0, 50, 0, 1, 0).material->light_offset, -16 / 256.0, 1e-6);
}

static void there_is_no_wall_between_two_skies(void **state) {
    map_sketch *map = sketch_room("F_SKY1", 255);
    sketch_sector(map, 0, 64, "FLOOR", "F_SKY1", 255);
    sketch_box(map, middle_box, 0, (side_sketch){.sector = 1}, (side_sketch){.upper = "ROWS"});
    import_sketch(*state, map);
    assert_near(LOOK(*state, -200, 0, 100, 1, 0, 0).distance, 456, 1e-3);
    assert_int_equal(LOOK(*state, -200, 0, 130, 1, 0, 0).material->sky, DIO_SKY_PANORAMA);
    assert_int_equal(LOOK(*state, 0, 0, 10, 0, 0, 1).material->sky, DIO_SKY_PANORAMA);
    assert_no_holes(*state, 0, 0, 41);
}

static void flats_cycle_every_eight_tics(void **state) {
    import_sketch(*state, sketch_room("NUKAGE2", 255));
    const dio_material_data *material = LOOK(*state, 0, 0, 50, 0, 0, 1).material;
    assert_int_equal(material->frame_count, 3);
    for (int i = 0; i < 3; i++) {
        const dio_texture_data *texture =
            record_of(*state, OP_SET_TEXTURE, material->frames[i].base_color.id);
        assert_int_equal(texture->bytes[0], NUKAGE_COLOR + (i + 1) % 3);
        assert_near(material->frames[i].duration, 8 / 35.0, 1e-6);
    }
}

static void missing_lower_and_upper_textures_show_the_flats(void **state) {
    import_sketch(*state, sketch_island(24, 96, 0, (side_sketch){0}));
    assert_int_equal(color_ahead(*state, 10), STEP_COLOR);
    assert_int_equal(color_ahead(*state, 100), ROOF_COLOR);
    assert_no_holes(*state, -200, 0, 41);
}

static void a_pit_with_no_lower_textures_is_flooded(void **state) {
    import_sketch(*state, sketch_island(-40, 128, 0, (side_sketch){0}));
    assert_int_equal(LOOK(*state, 0, 0, 50, 0, 0, -1).color, FLOOR_COLOR);
    assert_near(LOOK(*state, 0, 0, 50, 0, 0, -1).distance, 50, 1e-3);
}

static void a_self_referencing_sector_is_invisible_but_carries_things(void **state) {
    map_sketch *map = sketch_room("ROOF", 255);
    sketch_sector(map, 64, 128, "STEP", "ROOF", 255);
    sketch_box(map, middle_box, 0, (side_sketch){.sector = 1}, (side_sketch){.sector = 1});
    sketch_thing(map, 0, 0, 0, 3004, 7);
    import_sketch(*state, map);
    assert_near(LOOK(*state, 0, 0, 100, 0, 0, -1).distance, 100, 1e-3);
    assert_near(instance_of(*state, 3)->position[1], 2, 1e-6);
    assert_no_holes(*state, -200, 0, 41);
}

static void unclosed_sectors_leave_no_holes(void **state) {
    for (size_t lost = 0; lost < 8; lost++) {
        map_sketch *map = sketch_island(24, 96, 0, (side_sketch){.upper = "ROWS", .lower = "ROWS"});
        map->lines.size -= 14;
        memmove(map->lines.at + 14 * lost, map->lines.at + map->lines.size, 14);
        import_sketch(*state, map);
        assert_no_holes(*state, -200, 0, 41);
    }
}

// A small grid makes most lines cross, overlap or end on one another.
static void tangled_lines_leave_a_floor_everywhere(void **state) {
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        map_sketch *map = sketch_room("ROOF", 255);
        sketch_sector(map, 8, 120, "STEP", "ROOF", 255);
        for (int line = 0; line < 30; line++) {
            int16_t ends[4];
            for (int i = 0; i < 4; i++) {
                ends[i] = (int16_t)(64 * (int)random_below(&seed, 7) - 192);
            }
            sketch_line(map, ends, 0, (side_sketch){.sector = line % 2}, (side_sketch){0});
        }
        import_sketch(*state, map);
        for (int i = 0; i < 100; i++) {
            float x = random_between(&seed, -256, 256);
            assert_non_null(
                LOOK(*state, x, random_between(&seed, -256, 256), 50, 0, 0, -1).material);
        }
    }
}

static void things_follow_the_skill_and_the_number_of_players(void **state) {
    imported *result = *state;
    map_sketch *map = sketch_room("ROOF", 255);
    const int flags[] = {1, 2, 4, 7 | 16};
    for (int i = 0; i < 4; i++) {
        sketch_thing(map, 32 * i, 0, 0, 3004, flags[i]);
    }
    const uint32_t shown_at_skill[] = {1, 0, 0, 1, 2, 2};
    for (uint32_t skill = 0; skill <= 5; skill++) {
        result->options.skill = skill;
        result->options.multiplayer = skill == 5;
        import_sketch(result, map);
        for (uint32_t i = 0; i < 4; i++) {
            assert_int_equal(instance_of(result, 2 + i)->mesh.id != 0,
                             i == shown_at_skill[skill] || (i == 3 && skill == 5));
        }
    }
}

static void spectres_smear_and_corpses_hang(void **state) {
    map_sketch *map = sketch_room("ROOF", 255);
    sketch_thing(map, 0, 0, 0, 58, 7);
    sketch_thing(map, 64, 32, 0, 50, 7);
    import_sketch(*state, map);
    assert_int_equal(material_of(*state, 2)->blend, DIO_BLEND_SMEAR);
    assert_int_equal(material_of(*state, 3)->blend, DIO_BLEND_MASK);
    assert_near(instance_of(*state, 3)->position[1], (128 - 84) / 32.0, 1e-6);
    assert_near(instance_of(*state, 3)->position[2], -1, 1e-6);
}

static size_t update(imported *result, opcode code) {
    size_t before = operation_count(result, code);
    dio_doom_update(result->model->doom, result->batch);
    assert_ok(batch_is_sound(result->batch, &result->error), result->error);
    return operation_count(result, code) - before;
}

static void a_door_rewrites_only_itself_and_its_neighbours(void **state) {
    imported *result = *state;
    map_sketch *map = sketch_island(0, 0, 0, (side_sketch){.upper = "ROWS"});
    sketch_sector(map, 0, 128, "FLOOR", "ROOF", 255);
    sketch_box(map, (int16_t[]){512, 0, 600, 64}, 0, (side_sketch){2, .middle = "ROWS"}, nothing);
    result->options.keep_handles = true;
    assert_ok(import_sketch(result, map), result->error);
    dio_doom_map *live = result->model->doom;
    assert_int_equal(dio_doom_sector_at(live, 0, 0), 1);
    assert_int_equal(dio_doom_sector_at(live, 400, 0), DIO_DOOM_NONE);
    assert_int_equal(update(result, OP_SET_INSTANCE), 0);

    live->sectors[1].ceiling = 60;
    assert_int_equal(update(result, OP_SET_MESH), 2);
    assert_near(LOOK(result, -200, 0, 41, 1, 0, 0).distance, 456, 1e-3);
    assert_int_equal(color_ahead(result, 60.5), 99);

    live->sectors[2].light = 96;
    assert_int_equal(update(result, OP_SET_MESH), 0);
    assert_int_equal((int)(instance_of(result, 2)->fixed_light[0] * 16), 6);

    uint32_t handles = result->model->handle_count;
    strcpy(live->lines[4].sides[1].upper, "MIXED");
    assert_int_equal(update(result, OP_SET_MESH), 1);
    assert_int_equal(result->model->handle_count, handles + 2);
}

static void things_ride_on_lifts_and_can_be_added(void **state) {
    imported *result = *state;
    map_sketch *map = sketch_island(0, 128, 0, (side_sketch){.lower = "ROWS"});
    sketch_thing(map, 0, 0, 0, 3004, 7);
    result->options.keep_handles = true;
    assert_ok(import_sketch(result, map), result->error);
    dio_doom_map *live = result->model->doom;
    live->sectors[1].floor = 48;
    update(result, OP_SET_INSTANCE);
    assert_near(instance_of(result, 3)->position[1], 1.5, 1e-6);
    live->things[1].x = 100;
    assert_int_equal(update(result, OP_SET_INSTANCE), 1);
    assert_near(instance_of(result, 3)->position[1], 0, 1e-6);

    *dio_doom_add_thing(live) = (dio_doom_thing){.sprite = "SARG", .frames = "B"};
    assert_int_equal(update(result, OP_SET_MESH), 1);
    assert_int_equal(live->thing_count, 3);

    live->sectors[0].floor = NAN;
    dio_doom_update(live, result->batch);
    assert_false(batch_is_sound(result->batch, &result->error));
    assert_mentions(result->error.message, "sector 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IMPORT_TEST(walls_hang_from_the_ceiling_or_stand_on_the_floor),
        IMPORT_TEST(upper_and_lower_textures_follow_their_pegs),
        IMPORT_TEST(textures_are_composed_of_patches_and_read_left_to_right),
        IMPORT_TEST(a_middle_texture_has_gaps_and_is_drawn_once),
        IMPORT_TEST(walls_along_the_axes_are_a_level_darker_or_brighter),
        IMPORT_TEST(there_is_no_wall_between_two_skies),
        IMPORT_TEST(flats_cycle_every_eight_tics),
        IMPORT_TEST(missing_lower_and_upper_textures_show_the_flats),
        IMPORT_TEST(a_pit_with_no_lower_textures_is_flooded),
        IMPORT_TEST(a_self_referencing_sector_is_invisible_but_carries_things),
        IMPORT_TEST(unclosed_sectors_leave_no_holes),
        IMPORT_TEST(tangled_lines_leave_a_floor_everywhere),
        IMPORT_TEST(things_follow_the_skill_and_the_number_of_players),
        IMPORT_TEST(spectres_smear_and_corpses_hang),
        IMPORT_TEST(a_door_rewrites_only_itself_and_its_neighbours),
        IMPORT_TEST(things_ride_on_lifts_and_can_be_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
