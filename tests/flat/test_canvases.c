// Where 2D meets 3D: layers around the view, and textures that change under materials.
#include <stdlib.h>
#include <string.h>

#include "flat/easel.h"
#include "render/material/mips.h"

static void show_on_quad(studio *room, dio_texture texture, float scale) {
    studio_add(room, room->quad, &(dio_material_data){.unlit = true, .base_color_map = {texture}},
               (dio_instance){.scale = {scale, scale, scale}});
}

static void layers_lie_under_and_over_the_view(void **state) {
    studio *room = studio_begin(state);
    show_on_quad(room, studio_add_texture(room, 1, 1, (uint8_t[]){0, 255, 0, 255}), 0.5f);
    easel_draw(room,
               (dio_layer[]){{.port = {0, 32}, .tint = {1, 0, 0, 0.2f}},
                             {.under = true, .port = {0, 0, 32}, .tint = {0, 0, 1, 1}}},
               2);
    assert_color(studio_color(room, 2, 2), 0, 0, 255, 0);
    assert_color(studio_color(room, 20, 20), 0, 255, 0, 0);
    assert_color(studio_color(room, 20, 40), 51, 204, 0, 0);
    assert_memory_equal(studio_color(room, 60, 2), ((uint8_t[]){0, 0, 0, 255}), 4);
    dio_remove(room->batch, EASEL_KEY);
    studio_draw(room, NULL);
    assert_color(studio_color(room, 2, 40), 0, 0, 0, 0);
}

static void without_a_camera_no_3d_pass_runs(void **state) {
    studio *room = easel_begin(state);
    dio_set_environment(room->batch, &(dio_environment){.backdrop = DIO_BACKDROP_TRANSPARENT});
    easel_draw(room, &(dio_layer){.tint = {1, 0, 0, 0.2f}}, 1);
    assert_memory_equal(studio_color(room, 5, 5), ((uint8_t[]){255, 0, 0, 51}), 4);
    dio_stats stats;
    dio_get_stats(room->target, &stats);
    assert_int_equal(stats.pass_count, 2);
    assert_string_equal(stats.passes[1].name, "2D");
}

static void a_material_follows_a_canvas_that_shows_another(void **state) {
    studio *room = studio_begin(state);
    dio_texture source = studio_add_texture(room, 1, 1, (uint8_t[]){10, 20, 30, 255});
    dio_texture outer = easel_add_canvas(room, 300, 200);
    dio_texture inner = easel_add_canvas(room, 8, 8);
    show_on_quad(room, outer, 0.5f);
    easel_draw(room, (dio_layer[]){{outer, .overlay = inner}, {inner, .overlay = source}}, 2);
    assert_color(studio_color(room, 32, 32), 10, 20, 30, 1);
    dio_update_texture(room->batch, source,
                       &(dio_texture_update){0, 0, 1, 1, 4, (uint8_t[]){200, 100, 50, 255}});
    studio_draw(room, NULL);
    assert_color(studio_color(room, 32, 32), 200, 100, 50, 1);
    easel_draw(room, NULL, 0);
    assert_color(studio_color(room, 32, 32), 0, 0, 0, 0);
}

static void updates_reach_materials_and_sprites(void **state) {
    studio *room = studio_begin(state);
    dio_texture texture = easel_add_canvas(room, STUDIO_SIDE, STUDIO_SIDE);
    show_on_quad(room, texture, 1);
    dio_sprite corner = {texture, {40, 8, 4, 4}};
    easel_draw(room, &(dio_layer){.sprite_count = 1, .sprites = &corner}, 1);
    uint8_t texels[32 * 32][4];
    for (int turn = 1; turn < 8; turn++) { // Enough for the scene to fold them.
        for (int i = 0; i < 32 * 32; i++) {
            memcpy(texels[i], (uint8_t[4]){30 * turn, 0, 99, 255}, 4);
        }
        dio_update_texture(room->batch, texture,
                           &(dio_texture_update){32, 4, 0, 32, sizeof texels, *texels});
        studio_draw(room, NULL);
        assert_color(studio_color(room, 50, 20), 30 * turn, 0, 99, 1);
        assert_color(studio_color(room, 1, 1), 30 * turn, 0, 99, 0);
        assert_color(studio_color(room, 20, 20), 0, 0, 0, 0);
    }
}

static void updated_mip_levels_equal_fresh_ones(void **state) {
    (void)state;
    enum {
        WIDTH = 44,
        HEIGHT = 28
    }; // Halving meets both even and odd sides.
    uint32_t texels[HEIGHT][WIDTH] = {0};
    dio_texture_data texture = {.width = WIDTH, .height = HEIGHT, .bytes = (uint8_t *)texels};
    mip_layout layout;
    assert_true(mips_lay_out(&texture, &layout, NULL));
    uint32_t *updated = calloc(1, layout.bytes);
    uint32_t *fresh = calloc(1, layout.bytes);
    uint64_t seed = 5;
    for (int turn = 0; turn < 50; turn++) {
        int32_t x = (int32_t)random_below(&seed, WIDTH - 2);
        int32_t y = (int32_t)random_below(&seed, HEIGHT - 1);
        for (int i = 0; i < 6; i++) {
            texels[y + i / 3][x + i % 3] = (uint32_t)random_next(&seed);
        }
        mips_update(&texture, &layout, true, updated, (pixel_area){x, y, x + 3, y + 2});
        assert_true(mips_build(&texture, &layout, true, fresh, NULL));
        assert_memory_equal(updated, fresh, layout.bytes);
    }
    free(updated);
    free(fresh);
}

static void a_canvas_can_be_the_surroundings(void **state) {
    studio *room = studio_begin(state);
    dio_texture sky = easel_add_canvas(room, 8, 4);
    dio_set_environment(room->batch, &(dio_environment){.surroundings = DIO_SURROUNDINGS_TEXTURE,
                                                        .texture = sky,
                                                        .backdrop = DIO_BACKDROP_SURROUNDINGS});
    easel_draw(room, &(dio_layer){sky, .tint = {0.2f, 0.4f, 0.8f, 1}}, 1);
    assert_color(studio_color(room, 32, 32), 51, 102, 204, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_lie_under_and_over_the_view),
        cmocka_unit_test(without_a_camera_no_3d_pass_runs),
        cmocka_unit_test(a_material_follows_a_canvas_that_shows_another),
        cmocka_unit_test(updates_reach_materials_and_sprites),
        cmocka_unit_test(updated_mip_levels_equal_fresh_ones),
        cmocka_unit_test(a_canvas_can_be_the_surroundings),
    };
    return RUN_ON_BOTH_RASTERISERS(tests);
}
