#include "support/studio.h"

#include <math.h>
#include <string.h>

static void draw_map(studio *room, dio_map map) {
    studio_add(room, room->quad, &(dio_material_data){.unlit = true, .base_color_map = map},
               (dio_instance){0});
    studio_draw(room, NULL);
}

static void texels_the_size_of_pixels_pass_through_unchanged(void **state) {
    studio *room = studio_begin(state);
    uint8_t texels[STUDIO_SIDE * STUDIO_SIDE * 4];
    uint64_t seed = 3;
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = i % 4 == 3 ? 255 : (uint8_t)random_next(&seed);
    }
    draw_map(room, (dio_map){studio_add_texture(room, STUDIO_SIDE, STUDIO_SIDE, texels),
                             .filter = DIO_FILTER_NEAREST_UNMIPPED});
    assert_memory_equal(room->frame.color.pixels, texels, sizeof texels);
}

static const uint8_t BLACK_THEN_WHITE[] = {0, 0, 0, 255, 255, 255, 255, 255};

static void colours_are_filtered_as_light(void **state) {
    studio *room = studio_begin(state);
    draw_map(room, (dio_map){studio_add_texture(room, 2, 1, BLACK_THEN_WHITE)});
    for (uint32_t x = 18; x < 48; x++) {
        assert_near(studio_color(room, x, 9)[0], level_of((x + 0.5 - 16) / 32), 2);
    }
}

static void a_distant_checkerboard_has_its_mean_light(void **state) {
    for (uint32_t side = 30; side <= 32; side += 2) {
        studio *room = studio_begin(state);
        uint8_t texels[32 * 32 * 4];
        for (size_t i = 0; i < (size_t)side * side; i++) {
            memcpy(texels + 4 * i, BLACK_THEN_WHITE + 4 * ((i + i / side) % 2), 4);
        }
        draw_map(room, (dio_map){studio_add_texture(room, side, side, texels), .scale = {19, 19}});
        assert_near(studio_color(room, 21, 9)[0], level_of(0.5), 1);
    }
}

static void each_wrap_mode_continues_the_texture_its_own_way(void **state) {
    // Coordinates run from -1 to 3, half a texture to each eight pixels.
    const char *const expected[] = {[DIO_WRAP_REPEAT] = ".#.#.#.#",
                                    [DIO_WRAP_CLAMP] = "...#####",
                                    [DIO_WRAP_MIRROR] = "#..##..#"};
    for (dio_wrap wrap = 0; wrap <= DIO_WRAP_MIRROR; wrap++) {
        studio *room = studio_begin(state);
        draw_map(room, (dio_map){studio_add_texture(room, 2, 1, BLACK_THEN_WHITE), .wrap_u = wrap,
                                 .filter = DIO_FILTER_NEAREST, .offset = {-1, 0}, .scale = {4, 1}});
        for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
            assert_int_equal(studio_color(room, x, 9)[0], expected[wrap][x / 8] == '#' ? 255 : 0);
        }
    }
}

static void a_map_can_use_the_second_coordinates_turned(void **state) {
    studio *room = studio_begin(state);
    room->quad =
        dio_add_mesh(room->batch, &(dio_mesh_data){3, (float[]){-1, 1, 0, -1, -3, 0, 3, 1, 0},
                                                   .second_uvs = (float[]){0, 0, 0, 2, 2, 0}});
    // A quarter turn takes v to u.
    draw_map(room, (dio_map){studio_add_texture(room, 2, 1, BLACK_THEN_WHITE), .uv_set = 1,
                             .filter = DIO_FILTER_NEAREST, .rotation = (float)M_PI_2});
    assert_int_equal(studio_color(room, 50, 9)[0], 0);
    assert_int_equal(studio_color(room, 9, 50)[0], 255);
}

static void maps_of_different_sizes_each_reach_their_own_input(void **state) {
    studio *room = studio_begin(state);
    dio_material_data glowing = {
        .base_color_map.texture = studio_add_texture(room, 1, 1, (uint8_t[]){0, 0, 255, 255}),
        .emissive = {1, 0, 0},
        .emissive_map = {studio_add_texture(room, 2, 1, BLACK_THEN_WHITE),
                         .filter = DIO_FILTER_NEAREST},
        .occlusion_map.texture = studio_add_texture(room, 1, 1, (uint8_t[]){51, 0, 0, 0}),
    };
    studio_add(room, room->quad, &glowing, (dio_instance){0});
    dio_set_environment(room->batch, &(dio_environment){.ambient = {1, 1, 1}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 9, 9), 0, 0, level_of(0.2), 0.6);
    assert_color(studio_color(room, 50, 9), 255, 0, level_of(0.2), 0.6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_the_size_of_pixels_pass_through_unchanged),
        cmocka_unit_test(colours_are_filtered_as_light),
        cmocka_unit_test(a_distant_checkerboard_has_its_mean_light),
        cmocka_unit_test(each_wrap_mode_continues_the_texture_its_own_way),
        cmocka_unit_test(a_map_can_use_the_second_coordinates_turned),
        cmocka_unit_test(maps_of_different_sizes_each_reach_their_own_input),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
